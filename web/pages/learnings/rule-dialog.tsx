import { type ReactNode, useState } from 'react';
import type { Client } from '../../../clients/typescript/client.js';
import { LIMITS } from '../../../domain/limits.js';
import type { Settlement } from '../../../domain/rules/rule.js';
import { useChange } from '../../server/queries.js';
import type { Version } from '../../ui/conflict.js';
import { Field, type Fields, TextArea } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { count, listed } from '../../ui/format.js';
import { Refused } from './clash.js';

export interface RuleDraft extends Settlement {
  step: string;
  text: string;
  project: string | null;
  paths: string[];
}

interface RuleDialogProps {
  title: string;
  submit: string;
  from: Partial<RuleDraft>;
  fixedStep?: boolean;
  now?: Version;
  save(client: Client, draft: RuleDraft): Promise<unknown>;
  onClose(): void;
  /** Shown above the fields. */
  children?: ReactNode;
}

/** A rule or a proposal, as the fields of the dialog hold it. */
export const ruleFields = ({
  text,
  project,
  paths,
}: Pick<RuleDraft, 'text' | 'project' | 'paths'>): Version['fields'] => ({
  text,
  project: project ?? '',
  paths: paths.join(', '),
});

/** Writes a rule: a new one, an edit, or a proposal as its reviewer would have it. */
export function RuleDialog({
  title,
  submit,
  from,
  fixedStep,
  now,
  save,
  onClose,
  children,
}: RuleDialogProps): ReactNode {
  const [opened] = useState(from);
  const [length, setLength] = useState(from.text?.length ?? 0);
  const saving = useChange(async (client, draft: RuleDraft) => {
    await save(client, draft);
    onClose();
  });
  const send = (field: Fields): unknown =>
    saving.mutate({
      step: field('step'),
      text: field('text'),
      project: field('project') || null,
      paths: listed(field('paths')),
    });

  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        submit={submit}
        change={saving}
        now={now}
        onSend={send}
        onCancel={onClose}
        refused={<Refused change={saving} />}
      >
        {children}
        <Field label="Rule" hint={`${count(length)} of ${count(LIMITS.ruleCharacters)} characters`}>
          <TextArea
            name="text"
            rows={4}
            required
            defaultValue={opened.text}
            placeholder="One paragraph that says what to do, or never to do"
            onChange={({ target }) => setLength(target.value.length)}
          />
        </Field>
        <div className="pair">
          <Field label="Step">
            <input name="step" required readOnly={fixedStep} defaultValue={opened.step} />
          </Field>
          <Field label="Only in project" hint="optional">
            <input name="project" defaultValue={opened.project ?? ''} />
          </Field>
        </div>
        <Field label="Only for paths" hint="optional">
          <input name="paths" defaultValue={opened.paths?.join(', ')} placeholder="src/billing/**, *.sql" />
        </Field>
      </Form>
    </Dialog>
  );
}

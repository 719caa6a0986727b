import { type ReactNode, useState } from 'react';
import type { Client } from '../../../clients/typescript/client.js';
import { LIMITS } from '../../../domain/limits.js';
import type { Settlement } from '../../../domain/rules/rule.js';
import { useChange } from '../../server/queries.js';
import { Button, Field, type Fields, submitted, TextArea } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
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
  save(client: Client, draft: RuleDraft): Promise<unknown>;
  onClose(): void;
  /** Shown above the fields. */
  children?: ReactNode;
}

/** Writes a rule: a new one, an edit, or a proposal as its reviewer would have it. */
export function RuleDialog({
  title,
  submit,
  from,
  fixedStep,
  save,
  onClose,
  children,
}: RuleDialogProps): ReactNode {
  const [length, setLength] = useState(from.text?.length ?? 0);
  const saving = useChange(async (client, draft: RuleDraft) => {
    await save(client, draft);
    onClose();
  });
  const send = (field: Fields): unknown =>
    saving.isPending ||
    saving.mutate({
      step: field('step'),
      text: field('text'),
      project: field('project') || null,
      paths: listed(field('paths')),
    });

  return (
    <Dialog title={title} onClose={onClose}>
      <form className="stack" onSubmit={submitted(send)}>
        {children}
        <Field label="Rule" hint={`${count(length)} of ${count(LIMITS.ruleCharacters)} characters`}>
          <TextArea
            name="text"
            rows={4}
            required
            defaultValue={from.text}
            placeholder="One paragraph that says what to do, or never to do"
            onChange={({ target }) => setLength(target.value.length)}
          />
        </Field>
        <div className="pair">
          <Field label="Step">
            <input name="step" required readOnly={fixedStep} defaultValue={from.step} />
          </Field>
          <Field label="Only in project" hint="optional">
            <input name="project" defaultValue={from.project ?? ''} />
          </Field>
        </div>
        <Field label="Only for paths" hint="optional">
          <input name="paths" defaultValue={from.paths?.join(', ')} placeholder="src/billing/**, *.sql" />
        </Field>
        <Refused change={saving} />
        <div className="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" busy={saving.isPending}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

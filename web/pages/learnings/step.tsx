import { Pencil, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { GLOBAL_STEP } from '../../../domain/rules/proposal.js';
import type { Rule, Settlement } from '../../../domain/rules/rule.js';
import type { Step } from '../../../domain/rules/step.js';
import { act, useChange, useRead } from '../../server/queries.js';
import { Button, Field, type Fields } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { useFilters } from '../../ui/filters.js';
import { listed, pageOf, plural } from '../../ui/format.js';
import { Card, Facts, Page } from '../../ui/page.js';
import { Empty, Loaded, Warning } from '../../ui/states.js';
import { Limits, Text, Time } from '../../ui/text.js';
import { toast } from '../../ui/toasts.js';
import { AddRule } from './add-rule.js';
import { Refused } from './clash.js';
import { RuleDialog } from './rule-dialog.js';
import { AgentTypes, Load } from './steps.js';

export function StepPage({ name }: { name: string }): ReactNode {
  const read = useRead('listRules', { step: name });
  const removed = useRead('listRules', { step: name, removed: 'true' }).data?.rules ?? [];
  const [{ edit }, setFilters] = useFilters();
  const edited = read.data?.rules.find(({ id }) => id === edit);
  return (
    <Page title={name} back={['/learnings', 'Learnings']} actions={<AddRule step={name} />}>
      <Loaded read={read}>
        {({ step, rules }) => (
          <div className="with-aside">
            <div className="stack">
              {step.warning && <Warning>{step.warning}</Warning>}
              <Card title="Rules" note={String(rules.length)}>
                {rules.length === 0 && (
                  <Empty title="This step has no rules">Add one, or approve a proposal.</Empty>
                )}
                <ul className="rows">
                  {rules.map((rule) => (
                    <RuleRow key={rule.id} rule={rule}>
                      <Button
                        look="quiet"
                        icon={Pencil}
                        label="Edit"
                        onClick={() => setFilters({ edit: rule.id })}
                      />
                      <Button look="quiet" icon={Trash2} label="Delete" onClick={() => remove(rule)} />
                    </RuleRow>
                  ))}
                </ul>
              </Card>
              {removed.length > 0 && (
                <Card title="Deleted" note="Kept for audit, and given to no task">
                  <ul className="rows muted">
                    {removed.map((rule) => (
                      <RuleRow key={rule.id} rule={rule}>
                        <Restore rule={rule} />
                      </RuleRow>
                    ))}
                  </ul>
                </Card>
              )}
            </div>
            <About step={step} />
          </div>
        )}
      </Loaded>
      {edited && <EditRule key={edited.id} rule={edited} onClose={() => setFilters({ edit: undefined })} />}
    </Page>
  );
}

const remove = ({ id }: Rule): Promise<void> =>
  act(
    'Rule deleted.',
    (client) => client.removeRule({ id }),
    (client) => client.revertRule({ id }),
  );

function RuleRow({ rule, children }: { rule: Rule; children: ReactNode }): ReactNode {
  const { id, text, source, proposalId, owner, revisions, updatedAt } = rule;
  return (
    <li>
      <div className="grow">
        <p className="statement">
          <Text>{text}</Text>
        </p>
        <p className="meta">
          <code>{source}</code>
          <span>
            {proposalId ? 'approved' : 'added'} by {owner}
          </span>
          <Time at={updatedAt} />
          {proposalId && <Link href={pageOf('proposals', proposalId)}>Evidence</Link>}
          <Link href={pageOf('memories', id)}>
            {revisions.length > 1 ? `${revisions.length} revisions` : 'History'}
          </Link>
          <Limits of={rule} />
        </p>
      </div>
      <div className="row tight">{children}</div>
    </li>
  );
}

function EditRule({ rule, onClose }: { rule: Rule; onClose(): void }): ReactNode {
  const [ifRevision] = useState(rule.revision);
  return (
    <RuleDialog
      title="Edit the rule"
      submit="Save"
      from={rule}
      fixedStep
      onClose={onClose}
      save={async (client, { step: _, ...edit }) => {
        await client.editRule({ ...edit, id: rule.id, ifRevision });
        toast({ text: 'Rule saved.' });
      }}
    />
  );
}

function Restore({ rule: { id } }: { rule: Rule }): ReactNode {
  const restoring = useChange(async (client, settlement: Settlement) => {
    await client.revertRule({ id, ...settlement });
    toast({ text: 'Rule restored.' });
  });
  return (
    <>
      <Refused change={restoring} />
      <Button icon={Undo2} busy={restoring.isPending} onClick={() => restoring.mutate({})}>
        Restore
      </Button>
    </>
  );
}

function About({ step }: { step: Step }): ReactNode {
  const [open, setOpen] = useState(false);
  const binding = useChange(async (client, field: Fields) => {
    await client.bindStep({ step: step.name, agentTypes: listed(field('agentTypes')) });
  });
  const change = step.name !== GLOBAL_STEP && (
    <Button look="quiet" icon={Pencil} label="Change the agent types" onClick={() => setOpen(true)} />
  );
  return (
    <Card title="Step" action={change}>
      <Facts
        of={{
          'Agent types': <AgentTypes step={step} />,
          'Context used': <Load step={step} />,
          'Read as': <code>/learnings/{step.name}.md</code>,
          Proposed: step.pendingProposals > 0 && (
            <Link href={`/review?held=true&step=${encodeURIComponent(step.name)}`}>
              {plural(step.pendingProposals, 'rule')} to review
            </Link>
          ),
        }}
      />
      {open && (
        <FormDialog title="Who gets this step" submit="Save" change={binding} onClose={() => setOpen(false)}>
          <Field label="Agent types" hint="separated by commas">
            <input
              name="agentTypes"
              defaultValue={step.agentTypes.join(', ')}
              placeholder="coding, support"
            />
          </Field>
        </FormDialog>
      )}
    </Card>
  );
}

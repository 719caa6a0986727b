import { Pencil, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { correctorOf } from '../../../domain/memory/standing.js';
import { GLOBAL_STEP } from '../../../domain/rules/proposal.js';
import type { Rule, Settlement } from '../../../domain/rules/rule.js';
import { rulesMatching } from '../../../domain/rules/search.js';
import type { Step } from '../../../domain/rules/step.js';
import { unique } from '../../../domain/tally.js';
import { act, useChange, useRead } from '../../server/queries.js';
import { Button, SearchBox, Select } from '../../ui/controls.js';
import { anyOr, useFilters } from '../../ui/filters.js';
import { pageOf, plural } from '../../ui/format.js';
import { Card, Facts, Page } from '../../ui/page.js';
import { Empty, Loaded, Warning } from '../../ui/states.js';
import { Limits, Text, Time } from '../../ui/text.js';
import { toast } from '../../ui/toasts.js';
import { KeptWith } from '../memories/kept-with.js';
import { AddRule } from './add-rule.js';
import { BindDialog, Unbound } from './bind.js';
import { Refused } from './clash.js';
import { EditRule } from './edit-rule.js';
import { AgentTypes, Load } from './steps.js';

export function StepPage({ name }: { name: string }): ReactNode {
  const read = useRead('listRules', { step: name });
  const [{ edit, q, project }, setFilters] = useFilters();
  const matching = (rules: Rule[] = []): Rule[] => rulesMatching(rules, { text: q, project });
  const shown = matching(read.data?.rules);
  const removed = matching(useRead('listRules', { step: name, removed: 'true' }).data?.rules);
  const projects = unique(read.data?.rules.flatMap((rule) => rule.project ?? []) ?? []).sort();
  return (
    <Page title={name} back={['/learnings', 'Learnings']} actions={<AddRule step={name} />}>
      <Loaded read={read}>
        {({ step, rules }) => (
          <div className="with-aside">
            <div className="stack">
              {step.warning && <Warning>{step.warning}</Warning>}
              <Unbound step={step} />
              <div className="filters">
                <SearchBox label="Search rules" value={q} onChange={(q) => setFilters({ q })} />
                <Select
                  label="Project"
                  value={project}
                  options={anyOr('All projects', projects, (name) => `As ${name} gets them`)}
                  onChange={(project) => setFilters({ project })}
                />
              </div>
              <Card
                title="Rules"
                note={q || project ? `${shown.length} of ${rules.length}` : String(rules.length)}
              >
                {rules.length > 0 && shown.length === 0 && <Empty title="No rule matches" />}
                {rules.length === 0 && (
                  <Empty title="This step has no rules">Add one, or approve a proposal.</Empty>
                )}
                <ul className="rows">
                  {shown.map((rule) => (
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
      {edit && <EditRule key={edit} id={edit} onClose={() => setFilters({ edit: undefined })} />}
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
  const { id, text, source, proposalId, owner, revisions, updatedAt, notice } = rule;
  const editor = correctorOf(revisions);
  return (
    <li>
      <div className="grow">
        <p className="statement">
          <Text>{text}</Text>
        </p>
        {notice && <p className="note warn">{notice}</p>}
        <p className="meta">
          <code>{source}</code>
          <span>
            {proposalId ? 'approved' : 'added'} by {owner}
          </span>
          {editor && <span>reworded by {editor}</span>}
          <Time at={updatedAt} />
          {proposalId && <Link href={pageOf('proposals', proposalId)}>Evidence</Link>}
          <Link href={pageOf('memories', id)}>
            {revisions.length > 1 ? `${revisions.length} revisions` : 'History'}
          </Link>
          <Limits of={rule} />
        </p>
        <KeptWith of={rule} />
      </div>
      <div className="row tight">{children}</div>
    </li>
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
      {open && <BindDialog step={step} onClose={() => setOpen(false)} />}
    </Card>
  );
}

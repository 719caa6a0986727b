import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { GLOBAL_STEP } from '../../../domain/rules/proposal.js';
import type { Step } from '../../../domain/rules/step.js';
import { useRead } from '../../server/queries.js';
import { count, NOTHING, pageOf, percent } from '../../ui/format.js';
import { Meter } from '../../ui/meter.js';
import { Page } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Tags } from '../../ui/text.js';
import { AddRule } from './add-rule.js';
import { StepWarnings } from './overgrown.js';

export function AgentTypes({ step }: { step: Step }): ReactNode {
  if (step.name === GLOBAL_STEP) return <span className="muted">Every task</span>;
  return step.agentTypes.length > 0 ? (
    <Tags of={step.agentTypes} />
  ) : (
    <span className="muted">Tasks that name it</span>
  );
}

export function Load({ step: { characters, budget, warning } }: { step: Step }): ReactNode {
  return (
    <Meter share={characters / budget} tone={warning ? 'bad' : undefined}>
      {percent(characters / budget)}
    </Meter>
  );
}

const COLUMNS: Column<Step>[] = [
  {
    head: 'Step',
    cell: ({ name }) => (
      <Link className="row-link strong" href={pageOf('learnings', name)}>
        {name}
      </Link>
    ),
  },
  { head: 'Agent types', cell: (step) => <AgentTypes step={step} /> },
  { head: 'Context used', optional: true, cell: (step) => <Load step={step} /> },
  { head: 'Proposed', number: true, optional: true, cell: (step) => step.pendingProposals || NOTHING },
  { head: 'Rules', number: true, cell: ({ ruleCount }) => count(ruleCount) },
];

export function StepsPage(): ReactNode {
  const read = useRead('listSteps', {});
  return (
    <Page
      title="Learnings"
      lead="Rules that people have approved, by step. A task gets every rule of its steps."
      actions={<AddRule step={GLOBAL_STEP} />}
    >
      <StepWarnings />
      <div className="card">
        <Loaded read={read}>
          {({ steps }) =>
            steps.some(
              ({ name, ruleCount, pendingProposals }) =>
                name !== GLOBAL_STEP || ruleCount + pendingProposals > 0,
            ) ? (
              <Table even rows={steps} keyOf={({ name }) => name} columns={COLUMNS} />
            ) : (
              <Empty title="No rules yet">
                Add one, or propose those that you have with <code>lessonloop rules import AGENTS.md</code>.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </Page>
  );
}

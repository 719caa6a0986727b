import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { GLOBAL_STEP } from '../../../domain/rules/proposal.js';
import type { Step } from '../../../domain/rules/step.js';
import { useRead } from '../../server/queries.js';
import { pageOf } from '../../ui/format.js';
import { Warning } from '../../ui/states.js';
import { Unbound } from './bind.js';

/** The steps whose rules outgrow the context, or reach no agent type. */
export function StepWarnings(): ReactNode {
  const steps = useRead('listSteps', {}).data?.steps ?? [];
  // Every task gets `global`, so it speaks for each step that is over budget only where it is too.
  const global = steps.find(({ name, warning }) => name === GLOBAL_STEP && warning);
  const saidOfGlobal = ({ overBudgetIn }: Step): boolean =>
    global?.overBudgetIn.length === 0 ||
    (overBudgetIn.length > 0 && overBudgetIn.every((project) => global?.overBudgetIn.includes(project)));
  return (
    <>
      {steps
        .filter((step) => step === global || (step.warning && !saidOfGlobal(step)))
        .map(({ name, warning, overBudgetIn: [project] }) => (
          <Warning key={name}>
            {warning}{' '}
            <Link
              href={pageOf('learnings', name) + (project ? `?project=${encodeURIComponent(project)}` : '')}
            >
              Open {name}
            </Link>
          </Warning>
        ))}
      {steps.map((step) => (
        <Unbound key={step.name} step={step} />
      ))}
    </>
  );
}

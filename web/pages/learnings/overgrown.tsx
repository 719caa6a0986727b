import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { GLOBAL_STEP } from '../../../domain/rules/proposal.js';
import { LIVE, useRead } from '../../server/queries.js';
import { pageOf } from '../../ui/format.js';
import { Warning } from '../../ui/states.js';

/** The steps whose rules outgrow the context. Every task gets `global`, so when that does, it speaks for all. */
export function Overgrown(): ReactNode {
  const steps = useRead('listSteps', {}, LIVE).data?.steps.filter(({ warning }) => warning) ?? [];
  const global = steps.find(({ name }) => name === GLOBAL_STEP);
  return (global ? [global] : steps).map(({ name, warning }) => (
    <Warning key={name}>
      {warning} <Link href={pageOf('learnings', name)}>Open {name}</Link>
    </Warning>
  ));
}

import type { Queries } from '../../adapters/database/database.js';
import type { Candidate } from '../../domain/context/rank.js';
import type { Memory } from '../../domain/memory/memory.js';
import { LIVE } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import { stepsFor } from '../rules/steps.js';

/** The rules of a task's steps, in order. Their limits to a project, path, operation or stage are applied later. */
export async function rulesFor(
  queries: Queries,
  org: string,
  task: { agentType: string; steps?: string[] },
): Promise<Candidate[]> {
  const steps = await stepsFor(queries, org, task.agentType, task.steps);
  const rows = await queries.memory.findMany({
    where: { org, kind: 'rule', step: { in: steps }, ...LIVE },
    orderBy: { createdAt: 'asc' },
  });
  const rank = ({ step }: Memory): number => steps.indexOf(step ?? '');
  return (await memoryViews(queries, rows))
    .sort((a, b) => rank(a) - rank(b))
    .map((memory) => ({ memory, why: `It is a rule of the step ${memory.step}` }));
}

import { Prisma, type Queries } from '../../adapters/database/database.js';
import type { Candidate } from '../../domain/context/rank.js';
import type { Memory } from '../../domain/memory/memory.js';
import { IS_LIVE } from '../memory/read.js';
import { viewsWhere } from '../memory/views.js';
import { stepsFor } from '../rules/steps.js';

/** The rules of a task's steps, in order. Their limits to a project, path, operation or stage are applied later. */
export async function rulesFor(
  queries: Queries,
  org: string,
  task: { agentType: string; steps?: string[] },
): Promise<Candidate[]> {
  const steps = await stepsFor(queries, org, task.agentType, task.steps);
  const rules = await viewsWhere(
    queries,
    Prisma.sql`org = ${org} AND step = ANY(${steps}::text[]) AND kind = 'rule' AND ${IS_LIVE} ORDER BY "createdAt"`,
  );
  const rank = ({ step }: Memory): number => steps.indexOf(step ?? '');
  return rules
    .sort((a, b) => rank(a) - rank(b))
    .map((memory) => ({ memory, why: `It is a rule of the step ${memory.step}` }));
}

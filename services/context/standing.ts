import { type Database, Prisma } from '../../adapters/database/database.js';
import type { Candidate } from '../../domain/context/rank.js';
import type { Reader } from '../../domain/context/reader.js';
import type { Memory } from '../../domain/memory/memory.js';
import { IS_LIVE } from '../memory/read.js';
import { viewsWhere } from '../memory/views.js';
import { stepsFor } from '../rules/steps.js';

const MOST_STANDING = 200;

/** The rules, enforced policies and preferences that a task gets whatever it is about. */
export async function standingFor(
  db: Database,
  reader: Reader,
  task: { agentType: string; steps?: string[] },
): Promise<Candidate[]> {
  const { org, user, scopes, project } = reader;
  const [rules, standing] = await Promise.all([
    scopes.includes('org') ? rulesFor(db, org, task) : [],
    viewsWhere(
      db.direct,
      Prisma.sql`org = ${org} AND scope = ANY(${scopes}::text[]) AND ${IS_LIVE}
        AND (kind = 'preference' OR status = 'enforced' AND kind <> 'rule')
        ${project ? Prisma.sql`AND (project IS NULL OR project = ${project})` : Prisma.empty}
        ORDER BY "updatedAt" DESC LIMIT ${MOST_STANDING}`,
    ),
  ]);
  const others = standing.map((memory) => ({
    memory,
    why:
      memory.kind === 'preference'
        ? `It is a preference of ${user}`
        : `A check enforces it in ${memory.scope}`,
  }));
  return [...rules, ...others];
}

/** The rules of a task's steps, in order. Their limits to a project, path, operation or stage are applied later. */
async function rulesFor(
  db: Database,
  org: string,
  task: { agentType: string; steps?: string[] },
): Promise<Candidate[]> {
  const steps = await stepsFor(db.queries, org, task.agentType, task.steps);
  const rules = await viewsWhere(
    db.direct,
    Prisma.sql`org = ${org} AND step = ANY(${steps}::text[]) AND kind = 'rule' AND ${IS_LIVE} ORDER BY "createdAt"`,
  );
  const rank = ({ step }: Memory): number => steps.indexOf(step ?? '');
  return rules
    .sort((a, b) => rank(a) - rank(b))
    .map((memory) => ({ memory, why: `It is a rule of the step ${memory.step}` }));
}

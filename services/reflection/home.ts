import type { Queries, Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import type { Cause } from '../../domain/failures/failure.js';
import { isPersonal, projectScope, userScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { rescope } from '../memory/rescope.js';
import type { Work } from '../write.js';
import { byReflection } from './learn.js';
import { failuresIn } from './observations.js';

/** These depend on a machine. A missing script or path is missing from everyone's checkout. */
const OF_A_MACHINE: Cause[] = ['setup', 'missing-command', 'missing-module', 'missing-variable'];

export interface Home {
  scope: string;
  project?: string;
  /** The other scopes that the lesson may have had. Forgetting it in one bars it in all. */
  relatedScopes: string[];
}

/**
 * Where the lesson of one failure in one project belongs, moving it there if it lies elsewhere. In a team, a failure of
 * one person's set-up is theirs until someone else meets it.
 */
export async function settleHome(
  work: Work,
  observations: [Rows.Observation, ...Rows.Observation[]],
): Promise<Home> {
  const [{ org, project, signature, user }] = observations;
  const users = unique(observations.map((row) => row.user));
  const local = failuresIn(observations).every(({ cause }) => OF_A_MACHINE.includes(cause));
  const personal = local && users.length === 1 && (await hasTeammates(work.tx, org, user));
  const relatedScopes = [projectScope(project), ...users.map(userScope)];

  const [lesson] = await work.tx.memory.findMany({
    where: {
      org,
      signature,
      status: { not: 'forgotten' },
      mergedInto: null,
      OR: [{ scope: projectScope(project) }, { scope: { in: relatedScopes }, project }],
    },
    orderBy: [{ scope: 'asc' }, { createdAt: 'asc' }],
    take: 1,
  });
  // Where a person has put a lesson, it stays. Their own words are not published for them.
  const theirs = lesson?.sourceType === 'person' || lesson?.sourceType === 'agent';
  const stays = theirs && (!isPersonal(lesson.scope) || users.length === 1);
  const scope = stays ? lesson.scope : personal ? userScope(user) : projectScope(project);
  if (lesson && !theirs && lesson.scope !== scope) {
    const reason = personal ? 'Only one person of the team has met it' : 'Someone else has met it';
    await rescope(work, lesson, scope, byReflection(reason)).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error; // The gate will refuse the lesson for the same reason.
    });
  }
  return { scope, project: isPersonal(scope) ? project : undefined, relatedScopes };
}

/** Someone else has run a task, or has been given an agent's token. The operator has one whether they use it or not. */
async function hasTeammates(queries: Queries, org: string, user: string): Promise<boolean> {
  const others = await queries.$queryRaw<unknown[]>`
    SELECT 1 FROM "Token" WHERE org = ${org} AND role = 'agent' AND "revokedAt" IS NULL AND "user" <> ${user}
      AND "user" NOT IN (SELECT "user" FROM "Token" WHERE org = ${org} AND "firstAdmin")
    UNION ALL SELECT 1 FROM "Task" WHERE org = ${org} AND "user" <> ${user} LIMIT 1`;
  return others.length > 0;
}

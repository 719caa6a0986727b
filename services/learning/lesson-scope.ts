import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Cause } from '../../domain/actions/formats.js';
import { Refusal } from '../../domain/errors.js';
import { agentTypeScope, isPersonal, projectScope, userScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { rescope } from '../memory/rescope.js';
import type { Work } from '../store/write.js';
import { byReflection, type Home } from './learn.js';
import { episodesOf } from './observations.js';

/** These depend on a machine. A missing script or path is missing from everyone's checkout. */
const OF_A_MACHINE: Cause[] = ['setup', 'missing-command', 'missing-module', 'missing-variable'];

/**
 * Where the lesson of some observations of one project belongs, moving it there if it lies elsewhere. In a team, a failure of
 * one person's set-up is theirs until someone else meets it.
 */
export async function chooseScope(
  work: Work,
  signature: string,
  observations: Rows.Observation[],
): Promise<Home> {
  const [first] = observations;
  if (!first) throw new Error('A lesson needs an observation.');
  const { org, project, user } = first;
  const users = unique(observations.map((row) => row.user));
  const local =
    first.kind === 'failure' &&
    episodesOf(observations).every(({ diagnostic }) => OF_A_MACHINE.includes(diagnostic.cause));
  const personal = local && users.length === 1 && (await hasTeammates(work.tx, org, user));
  const homes = [projectScope(project), ...users.map(userScope)];

  const [lesson] = await work.tx.memory.findMany({
    where: {
      org,
      signature,
      status: { not: 'forgotten' },
      mergedInto: null,
      OR: [{ scope: projectScope(project) }, { scope: { in: homes }, project }],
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
  // Forgetting the lesson in any scope that it may have had bars it in all.
  const relatedScopes = [...homes, ...unique(observations.map(({ agentType }) => agentTypeScope(agentType)))];
  return { org, scope, project: isPersonal(scope) ? project : undefined, relatedScopes };
}

/** Someone else has run a task, or has been given an agent's token. The operator has one whether they use it or not. */
async function hasTeammates(queries: Queries, org: string, user: string): Promise<boolean> {
  const others = await queries.$queryRaw<unknown[]>`
    SELECT 1 FROM "Token" WHERE org = ${org} AND role = 'agent' AND "revokedAt" IS NULL AND "user" <> ${user}
      AND "user" NOT IN (SELECT "user" FROM "Token" WHERE org = ${org} AND "firstAdmin")
    UNION ALL SELECT 1 FROM "Task" WHERE org = ${org} AND "user" <> ${user} LIMIT 1`;
  return others.length > 0;
}

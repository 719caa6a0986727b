import { sha256 } from '../../adapters/crypto.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import type { FailureFilter } from '../../domain/contract/conversations.js';
import { Cause } from '../../domain/failures/failure.js';
import { type CostedAction, type RecurringFailure, weighFailure } from '../../domain/failures/recurring.js';
import { RECOVERY_WINDOW } from '../../domain/reflection/episodes.js';
import { agentTypeScope, projectScope } from '../../domain/scopes.js';
import { tally } from '../../domain/tally.js';
import type { Deps } from '../deps.js';
import { LIVE } from '../memory/read.js';
import type { Caller } from '../write.js';
import { keptActionOf } from './actions.js';

/** A failure's cost and fix are read from this many of its latest tasks. */
const WEIGHED_TASKS = 200;
const NAMED_TASKS = 5;

type Kind = Pick<RecurringFailure, 'project' | 'signature' | 'tasks' | 'occurrences'> & {
  cause: string;
  agentTypes: string[];
};

/** Read from the actions that are kept, so it needs no reflection. A failing test or a slip is the work, and comes last. */
export async function recurringFailures(
  { db: { queries } }: Deps,
  { org }: Caller,
  { project, limit }: FailureFilter,
): Promise<RecurringFailure[]> {
  const tombstones = await queries.tombstone.findMany({ where: { org, signature: { not: null } } });
  const kinds = await queries.$queryRaw<Kind[]>`
    WITH met AS (
      SELECT "taskId", signature, min(cause) AS cause, count(*) AS times FROM "Action"
      WHERE org = ${org} AND signature IS NOT NULL GROUP BY 1, 2
    ), by_type AS (
      SELECT t.project, signature, t."agentType", min(cause) AS cause, count(*) AS tasks, sum(times) AS times
      FROM met JOIN "Task" t ON t.org = ${org} AND t.id = met."taskId"
      WHERE t.project = coalesce(${project ?? null}::text, t.project) GROUP BY 1, 2, 3)
    SELECT project, signature, min(cause) AS cause, array_agg("agentType") AS "agentTypes",
      sum(tasks)::int AS tasks, sum(times)::int AS occurrences
    FROM by_type GROUP BY project, signature
    ORDER BY min(cause) = 'work', tasks DESC, occurrences DESC, project, signature
    LIMIT ${limit + tombstones.length}`;
  // A forgotten lesson must not return as a line of this report.
  const isForgotten = ({ project, signature, agentTypes }: Kind): boolean => {
    const scopes = [projectScope(project), ...agentTypes.map(agentTypeScope)];
    return tombstones.some((stone) => scopes.includes(stone.scope) && stone.signature === sha256(signature));
  };

  const failures: RecurringFailure[] = [];
  for (const kind of kinds.filter((kind) => !isForgotten(kind)).slice(0, limit)) {
    failures.push(await weigh(queries, org, kind));
  }
  return failures;
}

async function weigh(
  queries: Queries,
  org: string,
  { agentTypes: _, ...kind }: Kind,
): Promise<RecurringFailure> {
  const { project, signature } = kind;
  const rows = await queries.$queryRaw<Rows.Action[]>`
    WITH met AS (
      SELECT t.id, t.arrival, min(a.position) AS first
      FROM "Action" a JOIN "Task" t ON t.org = a.org AND t.id = a."taskId"
      WHERE a.org = ${org} AND a.signature = ${signature} AND t.project = ${project}
      GROUP BY t.id, t.arrival ORDER BY t.arrival DESC LIMIT ${WEIGHED_TASKS})
    SELECT a.* FROM met JOIN "Action" a ON a.org = ${org} AND a."taskId" = met.id
    WHERE abs(a.position - met.first) <= ${RECOVERY_WINDOW} OR a.signature = ${signature}
    ORDER BY met.arrival DESC, a.position`;
  const lesson = await queries.memory.findFirst({
    select: { id: true },
    where: { org, scope: projectScope(project), signature, ...LIVE },
  });
  const tasks = tally(rows, ({ taskId }) => taskId).map((actions) => actions.map(costed));
  return {
    ...kind,
    cause: Cause.parse(kind.cause),
    ...weighFailure(signature, tasks),
    lessonId: lesson?.id ?? null,
    taskIds: [...new Set(rows.map(({ taskId }) => taskId))].slice(0, NAMED_TASKS),
  };
}

const costed = (row: Rows.Action): CostedAction => ({
  ...keptActionOf(row),
  at: row.at,
  tokens: (row.inputTokens ?? 0) + (row.outputTokens ?? 0),
});

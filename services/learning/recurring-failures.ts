import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import { UNWRITTEN_MODULE } from '../../domain/actions/diagnostics.js';
import { Cause } from '../../domain/actions/formats.js';
import type { FailureFilter } from '../../domain/contract/conversations.js';
import { backgroundOf } from '../../domain/learning/background.js';
import { clustersOf } from '../../domain/learning/clusters.js';
import { commonForm, typicalOf } from '../../domain/learning/common-form.js';
import { type TaskEpisode, totalCost } from '../../domain/learning/episode.js';
import { lessonOf, lessonSignatures } from '../../domain/learning/lesson.js';
import { type Observation, observationsIn } from '../../domain/learning/observation.js';
import type { RecurringFailure } from '../../domain/learning/recurring.js';
import { adviceIn } from '../../domain/learning/wording.js';
import { agentTypeScope, projectScope, userScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { isLive } from '../memory/read.js';
import { hashName } from '../memory/tombstones.js';
import type { Deps } from '../store/deps.js';
import { traceOf } from '../tasks/trace.js';
import { episodesOf, latestObservations, PROFILES, profilesOf } from './observations.js';

/** A failure's cost and fix are read from this many of its latest tasks. */
const WEIGHED_TASKS = 50;
const NAMED_TASKS = 5;

interface Family extends Pick<RecurringFailure, 'project' | 'tasks' | 'occurrences'> {
  family: string;
  cause: string;
  message: string;
  agentTypes: string[];
  /** The latest first. */
  taskIds: string[];
}

/** Counted from the actions that are kept, so it needs no reflection. A failing test is the work, and comes last. */
export async function recurringFailures(
  deps: Pick<Deps, 'db' | 'rightOfWay' | 'tombstoneKey'>,
  who: Identity,
  { project, limit }: FailureFilter,
): Promise<RecurringFailure[]> {
  const { queries } = deps.db;
  const { org } = who;
  const tombstones = await queries.tombstone.findMany({ where: { org, signature: { not: null } } });
  const families = await queries.$queryRaw<Family[]>`
    WITH met AS (
      SELECT "taskId", d ->> CASE WHEN d ->> 'cause' = 'work' THEN 'signature' ELSE 'family' END AS family,
        min(d ->> 'cause') AS cause, min(d ->> 'message') AS message, count(DISTINCT position) AS times
      FROM "Action", jsonb_array_elements(reading -> 'diagnostics') d
      WHERE org = ${org} AND signature IS NOT NULL GROUP BY 1, 2)
    SELECT project, family, min(cause) AS cause, min(message) AS message, array_agg(DISTINCT "agentType") AS "agentTypes",
      count(*)::int AS tasks, sum(times)::int AS occurrences,
      (array_agg(t.id ORDER BY arrival DESC))[1:${WEIGHED_TASKS}] AS "taskIds"
    FROM met JOIN "Task" t ON t.org = ${org} AND t.id = met."taskId"
    WHERE t.project = coalesce(${project ?? null}::text, t.project) GROUP BY project, family
    ORDER BY min(cause) = 'work', tasks DESC, occurrences DESC, project, family
    LIMIT ${limit + tombstones.length}`;

  const unread = new Map<string, Observation[]>();
  const failures: RecurringFailure[] = [];
  for (const family of families) {
    if (failures.length === limit) break;
    const seen = await observationsOf(deps, org, family, unread);
    const signatures = unique([family.family, ...lessonSignatures(seen.episodes)]);
    // A forgotten lesson must not return as a line of this report.
    const scopes = [
      projectScope(family.project),
      userScope(who.user),
      ...family.agentTypes.map(agentTypeScope),
    ];
    const hashes = signatures.map((signature) => hashName(deps.tombstoneKey, signature));
    if (tombstones.some((stone) => scopes.includes(stone.scope) && hashes.includes(stone.signature ?? '')))
      continue;
    failures.push(describe(family, seen, await lessonAbout(queries, who, family, signatures)));
  }
  return failures;
}

interface Seen {
  episodes: TaskEpisode[];
  /** What reflection would advise, where it has yet to read some of the tasks. */
  coming?: string;
}

/** What reflection has seen of a family, with what it will see in the tasks that it has yet to read. */
async function observationsOf(
  deps: Pick<Deps, 'db' | 'rightOfWay'>,
  org: string,
  { project, family, taskIds }: Family,
  unread: Map<string, Observation[]>,
): Promise<Seen> {
  const { queries } = deps.db;
  // An episode of a module that its task went on to write is filed under all such modules.
  const isIt = ({ diagnostic }: TaskEpisode): boolean =>
    [
      diagnostic.family,
      diagnostic.signature,
      diagnostic.cause === 'missing-module' && `unavailable:${diagnostic.subject}`,
    ].includes(family);
  const waiting = await queries.task.findMany({
    select: { org: true, id: true },
    where: { org, id: { in: taskIds }, OR: [{ reflectionPending: true }, { endedAt: null }] },
    orderBy: { arrival: 'asc' },
  });
  for (const task of waiting)
    if (!unread.has(task.id)) unread.set(task.id, observationsIn(await traceOf(deps, task)));
  const fresh = waiting.flatMap(({ id }) =>
    (unread.get(id) ?? []).map(({ detail }) => ({ ...detail, taskId: id })),
  );

  const read = taskIds.filter((id) => !unread.has(id));
  const rows = await latestObservations(queries, {
    org,
    project,
    taskId: { in: read },
    OR: [{ family: { in: [family, UNWRITTEN_MODULE] } }, { signature: family }],
  });
  const episodes = [
    ...episodesOf(rows),
    ...fresh.flatMap((detail) => (detail.kind === 'failure' ? [detail] : [])),
  ].filter(isIt);
  if (waiting.length === 0 && !rows.some(({ pending }) => pending)) return { episodes };

  const profiles = [
    ...(await profilesOf(queries, org, project)),
    ...fresh.flatMap((detail) => (detail.kind === 'profile' ? [detail] : [])),
  ];
  const lessons = clustersOf(episodes, backgroundOf(profiles.slice(-PROFILES))).flatMap(
    (cluster) => lessonOf(cluster) ?? [],
  );
  return { episodes, coming: lessons.sort((a, b) => b.taskIds.length - a.taskIds.length)[0]?.text };
}

/** The live lesson that the most tasks bear out. One that was merged leads to the one that took it in. */
async function lessonAbout(
  queries: Queries,
  { org, user }: Identity,
  { project }: Family,
  signatures: string[],
): Promise<Rows.Memory | undefined> {
  const filed = await queries.memory.findMany({
    where: {
      org,
      signature: { in: signatures },
      OR: [{ scope: projectScope(project) }, { scope: userScope(user), project }],
    },
  });
  const ids = filed.map(({ id, mergedInto }) => mergedInto ?? id);
  const lessons = await queries.memory.findMany({
    where: { id: { in: ids } },
    orderBy: { taskCount: 'desc' },
  });
  return lessons.find(isLive);
}

function describe(
  family: Family,
  { episodes, coming }: Seen,
  lesson: Rows.Memory | undefined,
): RecurringFailure {
  const { project, tasks, occurrences, message, taskIds } = family;
  const text = lesson?.text ?? coming;
  const cost = totalCost(episodes.map((episode) => episode.cost));
  return {
    ...{ project, tasks, occurrences },
    signature: family.family,
    cause: Cause.parse(family.cause),
    excerpt: commonForm(typicalOf(episodes.map(({ diagnostic }) => diagnostic.message))) || message,
    cost: { ...cost, actions: Math.max(cost.actions, occurrences) },
    fix: text === undefined ? null : adviceIn(text),
    lessonId: lesson?.id ?? null,
    taskIds: taskIds.slice(0, NAMED_TASKS),
  };
}

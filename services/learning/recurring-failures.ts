import { Prisma, type Queries, type Rows } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import { UNWRITTEN_MODULE } from '../../domain/actions/diagnostics.js';
import { Cause } from '../../domain/actions/formats.js';
import type { FailureFilter } from '../../domain/contract/conversations.js';
import { NumericCursor } from '../../domain/contract/paging.js';
import { backgroundOf } from '../../domain/learning/background.js';
import { clustersOf } from '../../domain/learning/clusters.js';
import { commonForm, typicalOf } from '../../domain/learning/common-form.js';
import { type Cost, type TaskEpisode, totalCost } from '../../domain/learning/episode.js';
import { lessonOf, lessonSignatures } from '../../domain/learning/lesson.js';
import { type Observation, observationsIn } from '../../domain/learning/observation.js';
import { type FailureOrder, type RecurringFailure, sortedBy } from '../../domain/learning/recurring.js';
import { adviceIn } from '../../domain/learning/wording.js';
import { parseInput } from '../../domain/parse.js';
import { agentTypeScope, projectScope, userScope } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { isLive } from '../memory/read.js';
import { hashName } from '../memory/tombstones.js';
import type { Deps } from '../store/deps.js';
import { latestParts, readTally, type Tallied } from '../store/tallies.js';
import { FAMILY } from '../store/tally-parts.js';
import { traceOf } from '../tasks/trace.js';
import { episodesOf, latestObservations, PROFILES, profilesOf } from './observations.js';

const { sql } = Prisma;

/** A failure's words and fix are read from this many of its latest tasks. */
const WEIGHED_TASKS = 50;
const NAMED_TASKS = 5;

/** By the sums of the tally. A failing test is the work, so it comes last among the commonest. */
const ORDERS: Record<FailureOrder, Prisma.Sql> = {
  tasks: sql`key ->> 'work', sums[1] DESC, sums[2] DESC`,
  actions: sql`sums[3] DESC`,
  tokens: sql`sums[4] DESC, sums[3] DESC`,
  seconds: sql`sums[5] DESC, sums[3] DESC`,
};

interface Family extends Pick<RecurringFailure, 'project' | 'tasks' | 'occurrences' | 'cost'> {
  family: string;
  /** The latest first. */
  taskIds: string[];
  /** What each of those adds to `cost`. */
  costs: Map<string, Cost>;
}

/** Counted from the actions that are kept, so it needs no reflection. */
export async function recurringFailures(
  deps: Pick<Deps, 'db' | 'tombstoneKey'>,
  who: Identity,
  filter: FailureFilter,
): Promise<{ failures: RecurringFailure[]; nextCursor: string | null }> {
  const { queries } = deps.db;
  const { org } = who;
  const { cursor: start = 0 } = parseInput(NumericCursor, filter);
  const unread = new Map<string, Observation[]>();
  const failures: RecurringFailure[] = [];
  let [next, more] = [start, true];
  while (more && failures.length < filter.limit) {
    const end = next + filter.limit - failures.length;
    const ranked = await rankFailures(queries, org, filter, end + 1);
    for (const family of await familiesOf(queries, org, ranked.slice(next, end))) {
      const seen = await observationsOf(deps, org, family, unread);
      const signatures = unique([family.family, ...lessonSignatures(seen.episodes)]);
      if (await isForgotten(deps, who, family, signatures)) continue;
      const lesson = await lessonAbout(queries, who, family, signatures);
      failures.push(describe(family, await latestSight(queries, org, family), seen, lesson));
    }
    [next, more] = [end, ranked.length > end];
  }
  return { failures: sortedBy(filter.sort, failures), nextCursor: more ? String(next) : null };
}

function rankFailures(
  queries: Queries,
  org: string,
  { project, sort, least }: FailureFilter,
  count: number,
): Promise<Tallied<'failures'>[]> {
  return readTally(queries, org, 'failures', {
    where: sql`sums[2] >= ${least} ${project ? sql`AND key ->> 'project' = ${project}` : Prisma.empty}`,
    first: { count, order: sql`${ORDERS[sort]}, key ->> 'project', key ->> 'family'` },
  });
}

const costIn = ({ sums: [, , actions, tokens, seconds] }: Tallied<'failures'>): Cost => ({
  actions,
  tokens,
  seconds,
});

async function familiesOf(queries: Queries, org: string, rows: Tallied<'failures'>[]): Promise<Family[]> {
  const parts = await latestParts(
    queries,
    org,
    'failures',
    rows.map(({ key }) => key),
    WEIGHED_TASKS,
  );
  return rows.map((row) => {
    const [{ project, family }, [tasks, occurrences]] = [row.key, row.sums];
    const own = parts.filter(({ key }) => key.project === project && key.family === family);
    const costs = new Map(own.map((part) => [part.subjectId, costIn(part)]));
    return { project, family, tasks, occurrences, cost: costIn(row), costs, taskIds: [...costs.keys()] };
  });
}

/** A forgotten lesson must not return as a line of this report. */
async function isForgotten(
  { db: { queries }, tombstoneKey }: Pick<Deps, 'db' | 'tombstoneKey'>,
  { org, user }: Identity,
  { project, taskIds }: Family,
  signatures: string[],
): Promise<boolean> {
  const hashes = signatures.map((signature) => hashName(tombstoneKey, signature));
  const stones = await queries.$queryRaw<{ scope: string }[]>`
    SELECT scope FROM "Tombstone" WHERE org = ${org} AND signature = ANY(${hashes}::text[])`;
  if (stones.length === 0) return false;
  const tasks = await queries.task.findMany({
    select: { agentType: true },
    where: { org, id: { in: taskIds } },
  });
  const scopes = [
    projectScope(project),
    userScope(user),
    ...tasks.map((task) => agentTypeScope(task.agentType)),
  ];
  return stones.some(({ scope }) => scopes.includes(scope));
}

interface Sight {
  cause: string;
  message: string;
}

async function latestSight(queries: Queries, org: string, { family, taskIds }: Family): Promise<Sight> {
  // With its actions erased this very moment, a failure has only its name.
  const [sight = { cause: 'work', message: family }] = await queries.$queryRaw<Sight[]>`
    SELECT d ->> 'cause' AS cause, d ->> 'message' AS message FROM "Action", jsonb_array_elements(reading -> 'diagnostics') d
    WHERE org = ${org} AND "taskId" = ${taskIds[0] ?? ''} AND signature IS NOT NULL AND ${FAMILY} = ${family} ORDER BY 1, 2 LIMIT 1`;
  return sight;
}

interface Seen {
  episodes: TaskEpisode[];
  /** What reflection would advise, where it has yet to read some of the tasks. */
  coming?: string;
}

/** What reflection has seen of a family, with what it will see in the tasks that it has yet to read. */
async function observationsOf(
  deps: Pick<Deps, 'db'>,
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
  const waiting = await queries.$queryRaw<{ org: string; id: string }[]>`
    SELECT org, id FROM "Task" WHERE org = ${org} AND id = ANY(${taskIds}::text[])
      AND ("reflectionPending" OR "endedAt" IS NULL) ORDER BY arrival`;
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
  { cause, message }: Sight,
  { episodes, coming }: Seen,
  lesson: Rows.Memory | undefined,
): RecurringFailure {
  const { project, tasks, occurrences, taskIds } = family;
  const text = lesson?.text ?? coming;
  return {
    ...{ project, tasks, occurrences },
    signature: family.family,
    cause: Cause.parse(cause),
    excerpt: commonForm(typicalOf(episodes.map(({ diagnostic }) => diagnostic.message))) || message,
    cost: costWith(episodes, family),
    fix: text === undefined ? null : adviceIn(text),
    lessonId: lesson?.id ?? null,
    taskIds: taskIds.slice(0, NAMED_TASKS),
  };
}

/** The tally knows only the episodes that reflection has stored. These include the ones that it has yet to find. */
function costWith(episodes: TaskEpisode[], { cost, costs }: Family): Cost {
  const uncounted = [...costs].map(([taskId, counted]) => {
    const found = totalCost(episodes.flatMap((episode) => (episode.taskId === taskId ? [episode.cost] : [])));
    const beyond = (unit: keyof Cost): number => Math.max(0, found[unit] - counted[unit]);
    return { actions: beyond('actions'), tokens: beyond('tokens'), seconds: beyond('seconds') };
  });
  return totalCost([cost, ...uncounted]);
}

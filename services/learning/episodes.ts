import type { Prisma, Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import { Episode, type TaskEpisode } from '../../domain/learning/episode.js';
import { estimateSavings, type Savings } from '../../domain/learning/savings.js';
import { findMemory } from '../memory/read.js';
import type { Deps } from '../store/deps.js';
import { episodesOf, latestObservations } from './observations.js';

const MOST_EPISODES = 20;

/**
 * The latest episodes behind a lesson, and behind those that were merged into it. Those in which its fix worked come
 * first. A forgotten one shows none.
 */
export async function episodesBehind(
  { db: { queries } }: Pick<Deps, 'db'>,
  who: Identity,
  id: string,
): Promise<{ episodes: TaskEpisode[]; savings: Savings }> {
  const memory = await findMemory(queries, who, id);
  const merged = await queries.memory.findMany({ select: { signature: true }, where: { mergedInto: id } });
  const lessons = memory.status === 'forgotten' ? [] : [memory, ...merged];
  const signatures = { in: lessons.flatMap(({ signature }) => signature ?? []) };
  const failure: Prisma.ObservationWhereInput = {
    org: who.org,
    kind: 'failure',
    OR: [{ signature: signatures }, { family: signatures }],
  };
  const sources = await queries.source.findMany({ where: { memoryId: id, type: 'task' } });
  const taskIds = sources.map(({ ref }) => ref);
  const rows = await latestObservations(queries, { ...failure, taskId: { in: taskIds } }, MOST_EPISODES);
  const proving = new Set(sources.filter(({ proves }) => proves).map(({ ref }) => ref));
  const episodes = rows
    .map(({ detail, taskId }) => ({ ...Episode.parse(detail), taskId }))
    .sort((a, b) => Number(proving.has(b.taskId)) - Number(proving.has(a.taskId)));
  return { episodes, savings: await savingsOf(queries, { org: who.org, id }, failure, taskIds) };
}

async function savingsOf(
  queries: Queries,
  { org, id: memoryId }: { org: string; id: string },
  failure: Prisma.ObservationWhereInput,
  sourceTasks: string[],
): Promise<Savings> {
  // Only a task that was given the lesson has a result that counts.
  const results = await queries.memoryResult.findMany({ where: { memoryId, counts: true } });
  const used = results.filter(({ result }) => result === 'used-successfully').map(({ taskId }) => taskId);
  // Until reflection has read a task, no one knows whether it met the failure.
  const read = await queries.task.findMany({
    select: { id: true },
    where: { org, id: { in: used }, endedAt: { not: null }, reflectionPending: false },
  });
  const lost = episodesOf(
    await queries.observation.findMany({ where: { ...failure, taskId: { in: read.map(({ id }) => id) } } }),
  );
  const without = episodesOf(
    await latestObservations(queries, {
      ...failure,
      taskId: { in: sourceTasks, notIn: results.map(({ taskId }) => taskId) },
    }),
  );
  return {
    used: used.length,
    waiting: used.length - read.length,
    avoided: read.length - new Set(lost.map(({ taskId }) => taskId)).size,
    ...estimateSavings(
      without.map(({ cost }) => cost),
      read.length,
      lost.map(({ cost }) => cost),
    ),
  };
}

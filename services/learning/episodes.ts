import type { Identity } from '../../domain/access.js';
import type { TaskEpisode } from '../../domain/learning/episode.js';
import { Episode } from '../../domain/learning/episode.js';
import { findMemory } from '../memory/read.js';
import type { Deps } from '../store/deps.js';
import { latestObservations } from './observations.js';

const MOST_EPISODES = 20;

/**
 * The latest episodes behind a lesson, and behind those that were merged into it. Those in which its fix worked come
 * first. A forgotten one shows none.
 */
export async function episodesBehind(
  { db: { queries } }: Pick<Deps, 'db'>,
  who: Identity,
  id: string,
): Promise<TaskEpisode[]> {
  const memory = await findMemory(queries, who, id);
  if (memory.status === 'forgotten') return [];
  const merged = await queries.memory.findMany({ select: { signature: true }, where: { mergedInto: id } });
  const signatures = { in: [memory, ...merged].flatMap(({ signature }) => signature ?? []) };
  const sources = await queries.source.findMany({ where: { memoryId: id, type: 'task' } });
  const where = {
    ...{ org: who.org, kind: 'failure', taskId: { in: sources.map(({ ref }) => ref) } },
    OR: [{ signature: signatures }, { family: signatures }],
  };
  const rows = await latestObservations(queries, where, MOST_EPISODES);
  const proving = new Set(sources.filter(({ proves }) => proves).map(({ ref }) => ref));
  return rows
    .map(({ detail, taskId }) => ({ ...Episode.parse(detail), taskId }))
    .sort((a, b) => Number(proving.has(b.taskId)) - Number(proving.has(a.taskId)));
}

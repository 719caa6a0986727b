import type { Rows } from '../../adapters/database/database.js';
import {
  type Citation,
  Citations,
  MOST_CITATIONS,
  type Source,
  type SourceType,
} from '../../domain/memory/memory.js';
import { mayReword } from '../../domain/memory/standing.js';
import { tally } from '../../domain/tally.js';
import type { Work } from '../store/write.js';
import { retire } from './contest.js';
import { revise } from './revisions.js';
import { standingFromEvidence } from './standing.js';

/** A task that does not prove a memory is still one of its sources. */
export type NewSource = Source & { proves?: boolean };

export async function addSources(
  work: Work,
  memory: Rows.Memory,
  sources: NewSource[],
  actor: string,
): Promise<Rows.Memory> {
  const data = sources.map(({ type, id, proves }) => ({
    memoryId: memory.id,
    type,
    ref: id,
    proves,
    createdAt: work.now,
  }));
  const { count } = await work.tx.source.createMany({ data, skipDuplicates: true });
  const ref = { in: sources.flatMap(({ id, proves }) => (proves ? [id] : [])) };
  const raised =
    ref.in.length > 0 && count < sources.length
      ? await work.tx.source.updateMany({
          where: { memoryId: memory.id, ref, proves: false },
          data: { proves: true },
        })
      : { count: 0 };
  return count + raised.count > 0 && sources.some(({ type }) => type === 'task')
    ? updateStanding(work, memory, actor)
    : memory;
}

/** Moves a memory to the status that its tasks now give it. */
export async function updateStanding(work: Work, memory: Rows.Memory, actor: string): Promise<Rows.Memory> {
  const { status, taskCount } = await standingFromEvidence(work.tx, memory);
  if (status === memory.status) {
    return taskCount === memory.taskCount
      ? memory
      : work.tx.memory.update({ where: { id: memory.id }, data: { taskCount } });
  }
  if (status === 'superseded') {
    const why = { actor, reason: 'It did harm, or was found wrong, in several tasks' };
    return retire(work, memory, { status, taskCount, judgedBy: null }, why);
  }
  const reason =
    status === 'proven'
      ? `${taskCount} tasks observed it or used it with success`
      : 'Results have put it in doubt';
  return revise(work, memory, { status, taskCount }, { actor, reason });
}

/** What a memory cites when its writer cited nothing. */
export function originOf({ sources, owner }: { sources: Source[]; owner: string }): Citation {
  const task = sources.find(({ type }) => type === 'task');
  if (task) return { type: 'task', ref: task.id };
  const [source] = sources;
  return { type: 'source', ref: source ? `${source.type}:${source.id}` : owner };
}

/**
 * A memory's citations with those `offered`, if that adds any. It is superseded when a file that it cites is lost, so
 * only a writer who could reword it may tie it to one.
 */
export function moreCitations(
  memory: Rows.Memory,
  writer: SourceType,
  offered: Citation[] = [],
): Citation[] | undefined {
  const own = Citations.parse(memory.citations);
  const more = offered.filter(({ type }) => type !== 'file' || mayReword(writer, memory.sourceType));
  const all = tally([...own, ...more], ({ type, ref }) => `${type} ${ref}`).map(([first]) => first);
  return all.length > own.length && all.length <= MOST_CITATIONS
    ? [...own, ...all.filter((one) => !own.includes(one))]
    : undefined;
}

/** A task that was shown a memory and merely repeats it is no new observation. */
export async function independentSources(
  { tx }: Work,
  { org, id }: Rows.Memory,
  sources: NewSource[],
): Promise<NewSource[]> {
  const taskIds = sources.filter(({ type }) => type === 'task').map((source) => source.id);
  if (taskIds.length === 0) return sources;
  const shown = await tx.delivery.findMany({
    where: { org, memoryId: id, taskId: { in: taskIds } },
    select: { taskId: true },
  });
  const echoes = (source: Source): boolean =>
    source.type === 'task' && shown.some(({ taskId }) => taskId === source.id);
  return sources.every((source) => source.type !== 'task' || echoes(source))
    ? []
    : sources.filter((source) => !echoes(source));
}

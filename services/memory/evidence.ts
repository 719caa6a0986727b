import type { Rows } from '../../adapters/database/database.js';
import { MemoryStatus, type Source } from '../../domain/memory/memory.js';
import { statusOnEvidence } from '../../domain/memory/standing.js';
import type { Work } from '../write.js';
import { revise } from './revisions.js';

export async function addSources(
  work: Work,
  memory: Rows.Memory,
  sources: Source[],
  actor: string,
): Promise<Rows.Memory> {
  const data = sources.map(({ type, id }) => ({ memoryId: memory.id, type, ref: id, createdAt: work.now }));
  const { count } = await work.tx.source.createMany({ data, skipDuplicates: true });
  return count > 0 && sources.some(({ type }) => type === 'task') ? reweigh(work, memory, actor) : memory;
}

/** Counts the tasks that stand behind a memory, and promotes it when they are enough. */
export async function reweigh(work: Work, memory: Rows.Memory, actor: string): Promise<Rows.Memory> {
  const [{ taskCount } = { taskCount: 0 }] = await work.tx.$queryRaw<{ taskCount: number }[]>`
    SELECT count(*)::int AS "taskCount" FROM (
      SELECT ref FROM "Source" WHERE "memoryId" = ${memory.id} AND type = 'task'
      UNION SELECT "taskId" FROM "MemoryResult" WHERE "memoryId" = ${memory.id} AND result = 'used-successfully') tasks`;
  const status = statusOnEvidence({
    status: MemoryStatus.parse(memory.status),
    contested: memory.contested,
    taskCount,
  });
  if (status !== memory.status) {
    return revise(
      work,
      memory,
      { status, taskCount },
      { actor, reason: `${taskCount} tasks observed it or used it with success` },
    );
  }
  return taskCount === memory.taskCount
    ? memory
    : work.tx.memory.update({ where: { id: memory.id }, data: { taskCount } });
}

/** A task that was shown a memory and merely repeats it is no new observation. */
export async function withoutEchoes(
  { tx }: Work,
  { org, id }: Rows.Memory,
  sources: Source[],
): Promise<Source[]> {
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

import type { Identity } from '../../domain/access.js';
import type { TaskDelivery } from '../../domain/contract/dashboard.js';
import { visibleTo } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import type { Deps } from '../store/deps.js';
import { findOwnTask } from '../store/task-rows.js';

/** What a task was given, in order. Its user's personal memory shows to that user alone. */
export async function listDeliveries(
  deps: Pick<Deps, 'db' | 'background'>,
  who: Identity,
  taskId: string,
): Promise<TaskDelivery[]> {
  const { queries } = deps.db;
  await findOwnTask(queries, who, taskId);
  await deps.background.settled();
  const rows = await queries.delivery.findMany({
    where: { org: who.org, taskId, memory: visibleTo(who) },
    distinct: ['memoryId', 'channel'],
    include: { memory: true },
    orderBy: { id: 'asc' },
  });
  const memories = await memoryViews(queries, [
    ...new Map(rows.map((row) => [row.memoryId, row.memory])).values(),
  ]);
  return rows.flatMap(({ memoryId, channel, why, createdAt }) => {
    const memory = memories.find(({ id }) => id === memoryId);
    if (!memory) return [];
    // A reason can name the memory's paths or key, which are hidden with its text.
    return {
      memory,
      channel,
      why: memory.status === 'forgotten' ? '' : why,
      createdAt: createdAt.toISOString(),
    };
  });
}

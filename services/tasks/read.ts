import type { Identity } from '../../domain/access.js';
import { Verdict } from '../../domain/actions/verdict.js';
import type { TaskDelivery } from '../../domain/contract/dashboard.js';
import { NumericCursor, type Paging, pageOf } from '../../domain/contract/paging.js';
import type { StoredAction, TaskFilter } from '../../domain/contract/tasks.js';
import { parseInput } from '../../domain/parse.js';
import type { Attempt } from '../../domain/tasks/journal.js';
import type { Feedback, Guidance, Task } from '../../domain/tasks/task.js';
import { visibleTo } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import type { Deps } from '../store/deps.js';
import { literally } from '../store/like.js';
import { attemptView, feedbackView, findOwnTask, findTask, journalOf, taskView } from '../store/task-rows.js';
import type { Caller } from '../store/write.js';

export interface TaskDetails {
  task: Task;
  attempts: Attempt[];
  guidance: Guidance[];
  feedback: Feedback[];
}

export async function readTask(
  { db: { queries }, installation }: Pick<Deps, 'db' | 'installation'>,
  { org }: Caller,
  id: string,
): Promise<TaskDetails> {
  const row = await findTask(queries, { org, id });
  const inOrder = { where: { org, taskId: id }, orderBy: { createdAt: 'asc' } } as const;
  const guidance = await queries.guidance.findMany({ ...inOrder, omit: { org: true, taskId: true } });
  return {
    task: taskView(installation, row),
    attempts: (await journalOf(queries, row)).map(attemptView),
    guidance: guidance.map((given) => ({ ...given, createdAt: given.createdAt.toISOString() })),
    feedback: (await queries.feedback.findMany(inOrder)).map(feedbackView),
  };
}

export async function listTasks(
  { db, installation }: Pick<Deps, 'db' | 'installation'>,
  { org }: Caller,
  filter: TaskFilter,
): Promise<{ tasks: Task[]; nextCursor: string | null }> {
  const { project, status, outcome, idPrefix, limit } = filter;
  const found = await db.queries.task.findMany({
    where: {
      org,
      project,
      status,
      outcome,
      id: idPrefix ? { startsWith: literally(idPrefix) } : undefined,
      arrival: { lt: parseInput(NumericCursor, filter).cursor },
    },
    orderBy: { arrival: 'desc' },
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, ({ arrival }) => String(arrival));
  return { tasks: rows.map((row) => taskView(installation, row)), nextCursor };
}

export async function listActions(
  { db }: Pick<Deps, 'db'>,
  caller: Caller,
  id: string,
  paging: Paging,
): Promise<{ actions: StoredAction[]; nextCursor: string | null }> {
  await findOwnTask(db.queries, caller, id);
  const found = await db.queries.action.findMany({
    where: { org: caller.org, taskId: id, position: { gt: parseInput(NumericCursor, paging).cursor } },
    select: {
      id: true,
      position: true,
      at: true,
      tool: true,
      input: true,
      cwd: true,
      ok: true,
      exitCode: true,
      verdict: true,
      excerpt: true,
      signature: true,
    },
    orderBy: { position: 'asc' },
    take: paging.limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, paging.limit, ({ position }) => String(position));
  return {
    actions: rows.map((row) => ({
      ...row,
      verdict: Verdict.nullable().parse(row.verdict),
      at: row.at?.toISOString() ?? null,
    })),
    nextCursor,
  };
}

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

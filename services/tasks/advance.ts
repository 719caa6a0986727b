import { newId } from '../../adapters/crypto.js';
import type { Prisma, Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import type { Completion, NewGuidance, Task } from '../../domain/tasks/task.js';
import { isOpen, type TaskEvent, transition } from '../../domain/tasks/transition.js';
import { redact } from '../../domain/text/redact.js';
import type { Store, StoreWith } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import { keptNote, lockTask, requireOwnTask, stateOf, taskKey, taskView } from '../store/task-rows.js';
import { type Caller, type Work, write } from '../store/write.js';

/** Applies an event to a locked task. Whatever happens to a task that has ended is still to be learned from. */
export function applyEvent(
  { tx, now }: Work,
  task: Rows.Task,
  event: TaskEvent,
  more: Prisma.TaskUpdateInput = {},
): Promise<Rows.Task> {
  const next = transition(stateOf(task), event);
  const ended = !isOpen(next.status);
  return tx.task.update({
    where: taskKey(task),
    data: {
      ...next,
      ...more,
      ...(event.type !== 'idle' && { lastActivityAt: now }),
      ...(ended && { reflectionPending: true }),
      ...(ended && event.type !== 'actions' && { outcomePending: true, endedAt: now }),
    },
  });
}

/** Runs `change` on the caller's task, locked, as one request's write. */
export function changeTask<T>(
  deps: Store,
  caller: Caller,
  id: string,
  change: (work: Work, task: Rows.Task) => Promise<T>,
): Promise<T> {
  return write(deps, caller, async (work) =>
    change(work, requireOwnTask(caller, await lockTask(work.tx, { org: caller.org, id }))),
  );
}

export function tellWorkflow(work: Work, { org, id }: Rows.Task, recordId?: string): Promise<void> {
  return enqueue(work, { org, topic: 'task', subjectId: id, recordId });
}

function advance(
  deps: StoreWith<'installation'>,
  caller: Caller,
  id: string,
  event: TaskEvent,
  more?: Prisma.TaskUpdateInput,
): Promise<Task> {
  return changeTask(deps, caller, id, async (work, task) => {
    // Ending a task again in the same way is a retry.
    const repeats =
      event.type === 'complete'
        ? task.outcome === event.outcome
        : event.type === 'cancel' && task.status === 'cancelled';
    if (repeats) return taskView(deps.installation, task);
    const next = await applyEvent(work, task, event, more);
    await tellWorkflow(work, task);
    return taskView(deps.installation, next);
  });
}

export function completeTask(
  deps: StoreWith<'installation'>,
  caller: Caller,
  id: string,
  { outcome, summary, costUsd }: Completion,
): Promise<Task> {
  return advance(deps, caller, id, { type: 'complete', outcome }, { summary: keptNote(summary), costUsd });
}

export function cancelTask(
  deps: StoreWith<'installation'>,
  caller: Caller,
  id: string,
  reason?: string,
): Promise<Task> {
  return advance(deps, caller, id, { type: 'cancel' }, { summary: keptNote(reason) });
}

export function reportStuck(
  deps: StoreWith<'installation'>,
  caller: Caller,
  id: string,
  reason: string,
): Promise<Task> {
  return advance(deps, caller, id, { type: 'stuck', reason: keptNote(reason) ?? '' });
}

export function giveGuidance(
  deps: StoreWith<'installation'>,
  caller: Caller,
  id: string,
  { ifGuidanceCount, ...given }: NewGuidance,
): Promise<Task> {
  return changeTask(deps, caller, id, async (work, task) => {
    const count = await work.tx.guidance.count({ where: { org: task.org, taskId: id } });
    if (ifGuidanceCount !== undefined && ifGuidanceCount !== count)
      throw new Refusal('STALE_REVISION', 'This task has had other guidance meanwhile.', { count });
    const guidance = { ...given, id: newId('gui'), author: caller.user };
    const next = await addGuidance(work, task, guidance);
    await tellWorkflow(work, task, guidance.id);
    return taskView(deps.installation, next);
  });
}

export async function addGuidance(
  work: Work,
  task: Rows.Task,
  { id, author, text, extraAttempts }: NewGuidance & { id: string; author: string },
): Promise<Rows.Task> {
  const next = await applyEvent(
    work,
    task,
    { type: 'guidance', extraAttempts },
    { corrections: { increment: 1 } },
  );
  const { org, id: taskId, attemptCount: afterAttempt } = task;
  await work.tx.guidance.create({
    data: { id, org, taskId, afterAttempt, author, text: redact(text), createdAt: work.now },
  });
  return next;
}

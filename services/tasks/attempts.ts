import { CLIPS } from '../../domain/limits.js';
import { type Attempt, type AttemptCheck, keptAttempt, type NewAttempt } from '../../domain/tasks/journal.js';
import { findRepeat } from '../../domain/tasks/repeats.js';
import type { Task } from '../../domain/tasks/task.js';
import { needsPerson, requireAccepts } from '../../domain/tasks/transition.js';
import { redactAndClip } from '../../domain/text/redact.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { attemptView, findOwnTask, journalOf, stateOf, taskView } from '../store/task-rows.js';
import type { Caller } from '../store/write.js';
import { applyEvent, changeTask, tellWorkflow } from './advance.js';

export async function checkAttempt(
  { db }: Pick<Deps, 'db'>,
  caller: Caller,
  id: string,
  tried: string,
): Promise<AttemptCheck> {
  const task = await findOwnTask(db.queries, caller, id);
  requireAccepts(stateOf(task), 'attempt');
  if (needsPerson(stateOf(task))) return { allowed: false, reason: 'cap' };
  const earlier = findRepeat(redactAndClip(tried, CLIPS.journalLine), await journalOf(db.queries, task));
  return earlier
    ? { allowed: false, reason: 'repeat', earlier: attemptView(earlier) }
    : { allowed: true, reason: 'new' };
}

/** A repeat is recorded like any attempt: it has already been made, and the journal says what happened. */
export function recordAttempt(
  deps: StoreWith<'installation'>,
  caller: Caller,
  id: string,
  attempt: NewAttempt,
): Promise<{ attempt: Attempt; task: Task }> {
  const kept = keptAttempt(attempt);
  return changeTask(deps, caller, id, async (work, task) => {
    const next = await applyEvent(work, task, { type: 'attempt', passed: attempt.passed });
    const row = await work.tx.attempt.create({
      data: { org: task.org, taskId: id, number: next.attemptCount, ...kept, createdAt: work.now },
    });
    await tellWorkflow(work, task);
    return { attempt: attemptView(row), task: taskView(deps.installation, next) };
  });
}

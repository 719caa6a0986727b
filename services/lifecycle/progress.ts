import type { Outcome, TaskStatus } from '../../domain/tasks/task.js';
import { isOpen } from '../../domain/tasks/transition.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { quietEnding } from '../conversations/ending.js';
import type { Deps, Store } from '../store/deps.js';
import { findTask, lockTask, stateOf } from '../store/task-rows.js';
import { transact } from '../store/write.js';
import { applyEvent } from '../tasks/advance.js';

/** A task as its workflow may know it. */
export interface TaskProgress {
  status: TaskStatus;
  outcome: Outcome | null;
  project: string;
  agentType: string;
  attemptCount: number;
  maxAttempts: number | null;
  actionCount: number;
  /** The time since its last activity. */
  quietMs: number;
  outcomePending: boolean;
}

export async function loadTask({ db, now }: Pick<Deps, 'db' | 'now'>, ref: Ref): Promise<TaskProgress> {
  const row = await findTask(db.queries, ref);
  const { status, outcome } = stateOf(row);
  const { project, agentType, attemptCount, maxAttempts, actionCount, outcomePending } = row;
  const quietMs = now().getTime() - row.lastActivityAt.getTime();
  return {
    status,
    outcome,
    project,
    agentType,
    attemptCount,
    maxAttempts,
    actionCount,
    quietMs,
    outcomePending,
  };
}

/** Abandons the task only if it still has that status and has been quiet that long. So actions need no signal. */
export function abandonIfQuiet(deps: Store, ref: Ref, status: TaskStatus, quietMs: number): Promise<boolean> {
  return transact(deps, async (work) => {
    const task = await lockTask(work.tx, ref);
    const quiet =
      isOpen(status) &&
      task.status === status &&
      work.now.getTime() - task.lastActivityAt.getTime() >= quietMs;
    if (quiet) await applyEvent(work, task, await quietEnding(work.tx, task));
    return quiet;
  });
}

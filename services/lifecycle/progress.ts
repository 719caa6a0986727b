import type { Queries, Rows } from '../../adapters/database/database.js';
import { Name } from '../../domain/scopes.js';
import type { Milestone, TaskProgress } from '../../domain/tasks/progress.js';
import { NewGuidance, type TaskStatus } from '../../domain/tasks/task.js';
import { isOpen } from '../../domain/tasks/transition.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { quietEnding } from '../conversations/ending.js';
import type { Deps, Store } from '../store/deps.js';
import { findTask, lockTask, stateOf } from '../store/task-rows.js';
import { transact } from '../store/write.js';
import { addGuidance, applyEvent } from '../tasks/advance.js';

/** A run that falls further behind than this leaves the older ones out of its timeline. */
const LATEST_MILESTONES = 20;

export async function loadTask(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  ref: Ref,
): Promise<TaskProgress & { milestones: Milestone[] }> {
  const row = await findTask(db.queries, ref);
  const { status, outcome } = stateOf(row);
  const { project, agentType, attemptCount, maxAttempts, actionCount, outcomePending } = row;
  return {
    ...{ status, outcome, project, agentType, attemptCount, maxAttempts, actionCount, outcomePending },
    quietMs: now().getTime() - row.lastActivityAt.getTime(),
    endedAt: row.endedAt?.toISOString() ?? null,
    milestones: await milestonesOf(db.queries, row),
  };
}

/** The task's latest attempts and guidance, oldest first. */
export async function milestonesOf(queries: Queries, task: Rows.Task): Promise<Milestone[]> {
  const { org, id } = task;
  if (task.attemptCount === 0 && task.corrections === 0) return [];
  const rows = await queries.$queryRaw<{ number: number; attemptCount: number; passed: boolean | null }[]>`
    SELECT row_number() OVER (ORDER BY "attemptCount", passed NULLS LAST)::int AS number, * FROM (
      SELECT number AS "attemptCount", passed FROM "Attempt" WHERE org = ${org} AND "taskId" = ${id}
      UNION ALL SELECT "afterAttempt", NULL FROM "Guidance" WHERE org = ${org} AND "taskId" = ${id}) AS both_kinds
    ORDER BY 1 DESC LIMIT ${LATEST_MILESTONES}`;
  return rows.reverse().map(({ number, attemptCount, passed }) => ({
    number,
    attemptCount,
    line:
      passed === null ? 'A person gave guidance' : `Attempt ${attemptCount} ${passed ? 'passed' : 'failed'}`,
  }));
}

const TypedGuidance = NewGuidance.extend({ author: Name.default('operator') });

/** Stores what an operator sent as the `guidance` signal, once for each `key`. If it cannot, it says why. */
export async function guideTask(deps: Store, ref: Ref, key: string, typed: unknown): Promise<string | null> {
  const { data, error } = TypedGuidance.safeParse(typeof typed === 'string' ? { text: typed } : typed);
  if (error) return `its ${String(error.issues[0]?.path[0] ?? 'text')} is missing or not valid`;
  const id = `gui_${key.replaceAll('-', '')}`;
  return transact(deps, async (work) => {
    const task = await lockTask(work.tx, ref);
    if (await work.tx.guidance.findUnique({ where: { id } })) return null;
    if (!isOpen(stateOf(task).status)) return 'the task has ended';
    await addGuidance(work, task, { ...data, id });
    return null;
  });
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

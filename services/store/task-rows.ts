import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import { hasRole, type Identity } from '../../domain/access.js';
import { notFound, Refusal } from '../../domain/errors.js';
import { CLIPS } from '../../domain/limits.js';
import type { Attempt } from '../../domain/tasks/journal.js';
import {
  DEFAULT_MAX_ATTEMPTS,
  type Feedback,
  type NewTask,
  Outcome,
  type Task,
} from '../../domain/tasks/task.js';
import type { TaskState } from '../../domain/tasks/transition.js';
import { oneLine } from '../../domain/text/clip.js';
import { redact, redactAndClip } from '../../domain/text/redact.js';
import { type Ref, workflowId } from '../../domain/workflow-contract.js';

export const taskKey = ({ org, id }: Ref): Prisma.TaskWhereUniqueInput => ({ org_id: { org, id } });

export async function findTask(queries: Queries, ref: Ref): Promise<Rows.Task> {
  const row = await queries.task.findUnique({ where: taskKey(ref) });
  if (!row) throw notFound('task', ref.id);
  return row;
}

/** The task, held against other writers until the transaction ends. */
export async function lockTask(tx: Queries, ref: Ref): Promise<Rows.Task> {
  const row = await lockIfThere(tx, ref);
  if (!row) throw notFound('task', ref.id);
  return row;
}

export async function lockIfThere(tx: Queries, { org, id }: Ref): Promise<Rows.Task | undefined> {
  const [row] = await tx.$queryRaw<Rows.Task[]>`
    SELECT * FROM "Task" WHERE org = ${org} AND id = ${id} FOR NO KEY UPDATE`;
  return row;
}

/** Anyone in an organisation may read a task, since lessons cite it. Only its user and reviewers may act for it. */
export function requireOwnTask(who: Identity, task: Rows.Task): Rows.Task {
  if (task.user === who.user || hasRole(who, 'reviewer')) return task;
  throw new Refusal('FORBIDDEN', 'This task belongs to another user.');
}

export async function findOwnTask(queries: Queries, who: Identity, id: string): Promise<Rows.Task> {
  return requireOwnTask(who, await findTask(queries, { org: who.org, id }));
}

export async function countCorrection(queries: Queries, { org, id }: Ref): Promise<void> {
  await queries.task.updateMany({ where: { org, id }, data: { corrections: { increment: 1 } } });
}

export function keptNote(text: string | undefined): string | undefined {
  return text?.trim() ? redactAndClip(text.trim(), CLIPS.description) : undefined;
}

type NewTaskColumns = Pick<
  Rows.Task,
  'org' | 'user' | 'project' | 'agentType' | 'title' | 'description' | 'paths' | 'steps' | 'maxAttempts'
>;

export function newTaskColumns({ org, user }: Identity, task: NewTask): NewTaskColumns {
  return {
    org,
    user,
    project: task.project,
    agentType: task.agentType,
    title: oneLine(redactAndClip(task.title, CLIPS.title)),
    description: keptNote(task.description) ?? null,
    paths: task.paths?.map(redact) ?? [],
    steps: task.steps ?? [],
    maxAttempts: task.maxAttempts === undefined ? DEFAULT_MAX_ATTEMPTS : task.maxAttempts,
  };
}

export function stateOf({ status, outcome, attemptCount, maxAttempts, stuckReason }: Rows.Task): TaskState {
  return {
    status,
    outcome: Outcome.nullable().parse(outcome),
    attemptCount,
    maxAttempts,
    stuckReason,
  };
}

export function taskView(installation: string, row: Rows.Task): Task {
  const { id, user, project, agentType, title, description, paths, steps, summary, costUsd, actionCount } =
    row;
  return {
    id,
    ...stateOf(row),
    workflowId: row.imported ? null : workflowId(installation, row.org, 'task', id),
    user,
    project,
    agentType,
    title,
    description,
    paths,
    steps,
    summary,
    costUsd,
    actionCount,
    heldOut: row.heldOut,
    inputTokens: Number(row.inputTokens),
    outputTokens: Number(row.outputTokens),
    startedAt: row.startedAt.toISOString(),
    lastActivityAt: row.lastActivityAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}

export function attemptView({ number, tried, result, lesson, passed, createdAt }: Rows.Attempt): Attempt {
  return { number, tried, result, lesson, passed, createdAt: createdAt.toISOString() };
}

export function feedbackView(row: Rows.Feedback): Feedback {
  const { id, taskId, author, byPerson, verdict, text, createdAt } = row;
  return { id, taskId, author, byPerson, verdict, text, createdAt: createdAt.toISOString() };
}

export function journalOf(queries: Queries, { org, id }: Ref): Promise<Rows.Attempt[]> {
  return queries.attempt.findMany({ where: { org, taskId: id }, orderBy: { number: 'asc' } });
}

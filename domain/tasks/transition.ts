import { Refusal } from '../errors.js';
import { plural } from '../text/clip.js';
import { OPEN_STATUSES, type Outcome, type TaskStatus } from './task.js';

/** What guidance grants a task at its cap, unless the person names a number. */
const DEFAULT_EXTRA_ATTEMPTS = 3;

export interface TaskState {
  status: TaskStatus;
  outcome: Outcome | null;
  attemptCount: number;
  maxAttempts: number | null;
  stuckReason: string | null;
}

export type TaskEvent =
  | { type: 'actions' }
  | { type: 'attempt'; passed: boolean }
  | { type: 'stuck'; reason: string }
  | { type: 'guidance'; extraAttempts?: number }
  | { type: 'complete'; outcome: Outcome }
  | { type: 'cancel' }
  | { type: 'idle' }
  | { type: 'resume' };

export const isOpen = (status: TaskStatus): boolean => OPEN_STATUSES.includes(status);

function atCap({ attemptCount, maxAttempts }: TaskState): boolean {
  return maxAttempts !== null && attemptCount >= maxAttempts;
}

export function needsPerson(task: TaskState): boolean {
  return task.status === 'needs-human' || atCap(task);
}

/** Work that arrives after its task was abandoned is late, not wrong: the agent was only quiet. */
const LATE_EVENTS: TaskEvent['type'][] = ['actions', 'attempt', 'complete', 'cancel'];

export function requireAccepts(task: TaskState, event: TaskEvent['type']): void {
  if (event === 'resume') return;
  if (isOpen(task.status) || (task.status === 'abandoned' && LATE_EVENTS.includes(event))) return;
  throw new Refusal('TASK_ENDED', `This task has ended: it is ${task.status}.`, { status: task.status });
}

/** The task after `event`. Throws a refusal where the event may not happen. */
export function transition(task: TaskState, event: TaskEvent): TaskState {
  requireAccepts(task, event.type);
  switch (event.type) {
    case 'actions':
      return task;
    case 'attempt':
      return afterAttempt(task, event.passed);
    case 'stuck':
      return { ...task, status: 'needs-human', stuckReason: event.reason };
    case 'guidance':
      return {
        ...task,
        status: 'running',
        stuckReason: null,
        maxAttempts: raisedCap(task, event.extraAttempts),
      };
    case 'complete':
      return { ...task, status: 'done', outcome: event.outcome };
    case 'cancel':
      return { ...task, status: 'cancelled' };
    case 'idle':
      return { ...task, status: 'abandoned' };
    case 'resume':
      return { ...task, status: 'running', outcome: null, stuckReason: null };
  }
}

function afterAttempt(task: TaskState, passed: boolean): TaskState {
  if (needsPerson(task)) {
    const why = task.stuckReason ?? `it has used its ${plural(task.attemptCount, 'attempt')}`;
    throw new Refusal('NEEDS_HUMAN', `This task needs a person's guidance before another attempt: ${why}.`);
  }
  const next = { ...task, attemptCount: task.attemptCount + 1 };
  if (passed || !atCap(next) || task.status !== 'running') return next;
  return {
    ...next,
    status: 'needs-human',
    stuckReason: `no pass in ${plural(next.attemptCount, 'attempt')}`,
  };
}

/** A guided task always has an attempt left, or it would run with nothing that it may do. */
function raisedCap(task: TaskState, extraAttempts: number | undefined): number | null {
  if (task.maxAttempts === null) return null;
  const extra = extraAttempts ?? (atCap(task) ? DEFAULT_EXTRA_ATTEMPTS : 0);
  return Math.max(task.maxAttempts + extra, task.attemptCount + 1);
}

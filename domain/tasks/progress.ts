// What a task's workflow knows of it. It enters Temporal's history, so it holds none of users' text.
import type { Outcome, TaskStatus } from './task.js';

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
  endedAt: string | null;
  outcomePending: boolean;
}

/** An attempt or a piece of guidance, as a line of the task's timeline. They are numbered together, from 1. */
export interface Milestone {
  number: number;
  line: string;
  /** The attempts made by then. */
  attemptCount: number;
}

/** Where a task stood when the relay signalled it, so that its run loads it only if that is news. */
export interface TaskSignal extends Pick<TaskProgress, 'status' | 'endedAt'> {
  milestones?: Milestone[];
}

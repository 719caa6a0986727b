import { z } from 'zod';
import { Cause } from '../actions/formats.js';
import { Cost } from './episode.js';

export const RecurringFailure = z.object({
  project: z.string(),
  signature: z.string(),
  cause: Cause,
  excerpt: z.string(),
  tasks: z.int(),
  occurrences: z.int(),
  cost: Cost.describe('Of the failed actions, and of those between the first of them in a task and its fix'),
  fix: z.string().nullable().describe('What its lesson advises, or will once it is drawn'),
  lessonId: z.string().nullable(),
  taskIds: z.array(z.string()).describe('The latest few'),
});
export type RecurringFailure = z.infer<typeof RecurringFailure>;

export const FailureOrder = z.enum(['tasks', 'actions', 'tokens', 'seconds']);
export type FailureOrder = z.infer<typeof FailureOrder>;

/** Failures with the costliest first. By tasks, they stay as they are. */
export function sortedBy(order: FailureOrder, failures: RecurringFailure[]): RecurringFailure[] {
  return order === 'tasks' ? failures : [...failures].sort((a, b) => b.cost[order] - a.cost[order]);
}

import { z } from 'zod';
import { Instant, maybe } from '../parse.js';
import { Action } from './action.js';
import { NewAttempt } from './journal.js';
import { Completion, NewTask } from './task.js';

/** A finished task, as one line of an import holds it. */
export const TaskRecord = z.object({
  ...NewTask.shape,
  ...Completion.shape,
  actions: z.array(Action),
  attempts: maybe(z.array(NewAttempt)),
  startedAt: maybe(Instant),
  endedAt: maybe(Instant),
});
export type TaskRecord = z.infer<typeof TaskRecord>;

import { z } from 'zod';
import { Action } from '../actions/action.js';
import { Instant, maybe } from '../parse.js';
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
  conversation: maybe(z.boolean()).describe(
    'It is all or part of a conversation: new actions join those imported before, and its checks give the outcome',
  ),
});
export type TaskRecord = z.infer<typeof TaskRecord>;

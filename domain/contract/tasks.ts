import { z } from 'zod';
import { Action } from '../actions/action.js';
import { Verdict } from '../actions/verdict.js';
import { Context, ContextRequest } from '../context/context.js';
import { Memory } from '../memory/memory.js';
import { maybe, Words } from '../parse.js';
import { Name } from '../scopes.js';
import { Attempt, AttemptCheck, NewAttempt } from '../tasks/journal.js';
import {
  Completion,
  Feedback,
  Guidance,
  NewFeedback,
  NewGuidance,
  NewTask,
  Outcome,
  Task,
  TaskId,
  TaskStatus,
} from '../tasks/task.js';
import { batchOf, ItemError } from './batch.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

const OneTask = z.object({ task: Task });

export const TaskStart = NewTask.extend(
  ContextRequest.pick({ budget: true, operation: true, stage: true, exclude: true, instructions: true })
    .shape,
).extend({
  within: maybe(TaskId).describe(
    'A task that this one is part of. It shares the draw of that one, unless exempt',
  ),
});
export type TaskStart = z.infer<typeof TaskStart>;

export const TaskFilter = Paging.extend({
  project: Name.optional(),
  status: TaskStatus.optional(),
  outcome: Outcome.optional(),
  idPrefix: TaskId.optional().describe('Its id, or the start of it'),
});
export type TaskFilter = z.infer<typeof TaskFilter>;

export const StoredAction = z.object({
  id: z.string().nullable(),
  position: z.int(),
  at: z.string().nullable(),
  tool: z.string(),
  input: z.string(),
  cwd: z.string().nullable(),
  ok: z.boolean().nullable(),
  exitCode: z.int().nullable(),
  verdict: Verdict.nullable().describe('How it went, judged by its output too. Null if 0.1.0 stored it'),
  excerpt: z.string().nullable(),
  signature: z.string().nullable(),
});
export type StoredAction = z.infer<typeof StoredAction>;

export const ImportResult = z.union([
  z.object({
    id: z.string(),
    result: z.enum(['created', 'extended', 'existing', 'erased']),
    failedActions: z.int().optional().describe('By their verdicts, where any were stored'),
    copiedActions: z
      .int()
      .optional()
      .describe('In a fork, those that its original holds, which are left out'),
  }),
  ItemError,
]);
export type ImportResult = z.infer<typeof ImportResult>;

export const taskEndpoints = {
  startTask: {
    method: 'POST',
    path: '/tasks',
    role: 'agent',
    summary: 'Start a task and get its context',
    input: TaskStart,
    reply: z.object({ task: Task, context: Context }),
  },
  listTasks: {
    method: 'GET',
    path: '/tasks',
    role: 'agent',
    summary: 'List tasks, newest first',
    input: TaskFilter,
    reply: z.object({ tasks: z.array(Task), nextCursor: NextCursor }),
  },
  getTask: {
    method: 'GET',
    path: '/tasks/:id',
    role: 'agent',
    summary: 'A task with its journal',
    input: z.object({}),
    reply: z.object({
      task: Task,
      attempts: z.array(Attempt),
      guidance: z.array(Guidance),
      feedback: z.array(Feedback),
    }),
  },
  getJournal: {
    method: 'GET',
    path: '/tasks/:id/journal.md',
    role: 'agent',
    summary: 'The journal as Markdown',
    input: z.object({}),
    reply: z.string(),
  },
  recordActions: {
    method: 'POST',
    path: '/tasks/:id/actions',
    role: 'agent',
    summary: 'Record tool calls, and get the lessons for those that failed',
    input: z.object({ actions: z.array(Action) }),
    reply: z.object({ lessons: z.array(Memory) }),
  },
  listActions: {
    method: 'GET',
    path: '/tasks/:id/actions',
    role: 'agent',
    summary: "What is kept of a task's actions",
    input: Paging,
    reply: z.object({ actions: z.array(StoredAction), nextCursor: NextCursor }),
  },
  checkAttempt: {
    method: 'POST',
    path: '/tasks/:id/attempts/check',
    role: 'agent',
    summary: 'Ask whether an idea is new',
    input: z.object({ tried: Words }),
    reply: AttemptCheck,
  },
  recordAttempt: {
    method: 'POST',
    path: '/tasks/:id/attempts',
    role: 'agent',
    summary: 'Append to the journal',
    input: NewAttempt,
    reply: z.object({ attempt: Attempt, task: Task }),
  },
  reportStuck: {
    method: 'POST',
    path: '/tasks/:id/stuck',
    role: 'agent',
    summary: 'Say that there is no new idea',
    input: z.object({ reason: Words }),
    reply: OneTask,
  },
  giveGuidance: {
    method: 'POST',
    path: '/tasks/:id/guidance',
    role: 'reviewer',
    summary: 'Guide a task that waits for a person',
    input: NewGuidance,
    reply: OneTask,
  },
  cancelTask: {
    method: 'POST',
    path: '/tasks/:id/cancel',
    role: 'agent',
    summary: 'Cancel a task',
    input: z.object({ reason: maybe(z.string()) }),
    reply: OneTask,
  },
  completeTask: {
    method: 'POST',
    path: '/tasks/:id/complete',
    role: 'agent',
    summary: 'End a task with its outcome',
    input: Completion,
    reply: OneTask,
  },
  giveFeedback: {
    method: 'POST',
    path: '/tasks/:id/feedback',
    role: 'agent',
    summary: "Record a person's verdict on a task",
    input: NewFeedback,
    reply: z.object({ feedback: Feedback }),
  },
  importTasks: {
    method: 'POST',
    path: '/imports',
    role: 'agent',
    summary: 'Import finished tasks',
    input: z.object({ tasks: batchOf('task records') }),
    reply: z.object({ results: z.array(ImportResult) }),
  },
} as const satisfies Record<string, Endpoint>;

import { z } from 'zod';
import { maybe, Words, withoutKey, wordsUpTo } from '../parse.js';
import { Name } from '../scopes.js';

/** Six cycles without a pass is the journal's sign that a person is needed. */
export const DEFAULT_MAX_ATTEMPTS = 6;

/** The agent type of a conversation with a coding agent, and its title until it has a request. */
export const CODING_AGENT = 'coding';
export const UNTITLED = '(no request yet)';

export const TaskId = withoutKey(z.string()).regex(
  /^(?!\.\.?$)[^\p{Cc}]{1,200}$/u,
  'must be 1 to 200 characters, none of them a control character',
);

export const TaskStatus = z.enum(['running', 'needs-human', 'done', 'cancelled', 'abandoned']);
export type TaskStatus = z.infer<typeof TaskStatus>;
export const OPEN_STATUSES: TaskStatus[] = ['running', 'needs-human'];

export const Outcome = z.enum(['succeeded', 'failed', 'unknown']);
export type Outcome = z.infer<typeof Outcome>;

export const Paths = z.array(wordsUpTo(1_000)).max(1_000);
export const Steps = z.array(Name).max(50);
const Cost = z.number().nonnegative();

export const NewTask = z.object({
  id: maybe(TaskId),
  project: Name,
  agentType: Name,
  title: Words,
  description: maybe(z.string()),
  paths: maybe(Paths),
  steps: maybe(Steps),
  maxAttempts: z.int().min(1).max(1_000).nullable().optional().describe('Null for no cap'),
});
export type NewTask = z.infer<typeof NewTask>;

export const Completion = z.object({ outcome: Outcome, summary: maybe(z.string()), costUsd: maybe(Cost) });
export type Completion = z.infer<typeof Completion>;

export const NewGuidance = z.object({
  text: wordsUpTo(4_000),
  extraAttempts: maybe(z.int().min(0).max(1_000)),
  ifGuidanceCount: maybe(z.int()).describe('Refuse it unless the task has had guidance this many times'),
});
export type NewGuidance = z.infer<typeof NewGuidance>;

export const Guidance = z.object({
  id: z.string(),
  afterAttempt: z.int(),
  author: z.string(),
  text: z.string(),
  createdAt: z.string(),
});
export type Guidance = z.infer<typeof Guidance>;

export const NewFeedback = z.object({ verdict: wordsUpTo(100), text: wordsUpTo(4_000) });
export type NewFeedback = z.infer<typeof NewFeedback>;

export const Feedback = NewFeedback.extend({
  id: z.string(),
  taskId: z.string(),
  author: z.string(),
  byPerson: z.boolean().describe("It came with a reviewer's token, and not an agent's"),
  createdAt: z.string(),
});
export type Feedback = z.infer<typeof Feedback>;

export const Task = z.object({
  id: z.string(),
  status: TaskStatus,
  workflowId: z.string().nullable().describe('Null for an imported task, which has no workflow of its own'),
  user: z.string(),
  project: z.string(),
  agentType: z.string(),
  title: z.string(),
  description: z.string().nullable(),
  paths: z.array(z.string()),
  steps: z.array(z.string()),
  outcome: Outcome.nullable(),
  summary: z.string().nullable(),
  stuckReason: z.string().nullable(),
  costUsd: z.number().nullable(),
  maxAttempts: z.int().nullable(),
  attemptCount: z.int(),
  actionCount: z.int(),
  heldOut: z.boolean().describe('It is given no lessons, so that their effect can be measured'),
  inputTokens: z.number(),
  outputTokens: z.number(),
  startedAt: z.string(),
  lastActivityAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Task = z.infer<typeof Task>;

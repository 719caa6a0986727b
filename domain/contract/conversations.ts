import { z } from 'zod';
import { Answer, ConversationEvent } from '../conversations/event.js';
import { FoundCorrections, PAST_PROMPTS_PER_REQUEST, PastPrompt } from '../corrections/past.js';
import { FailureOrder, RecurringFailure } from '../learning/recurring.js';
import { maybe } from '../parse.js';
import { Name } from '../scopes.js';
import { batchOf, ItemError } from './batch.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

export const EventBatch = z.object({
  earlier: maybe(batchOf('events')).describe('Events that could not be sent in their time, oldest first'),
  event: maybe(ConversationEvent).describe('The event that waits for the answer'),
});
export type EventBatch = z.infer<typeof EventBatch>;

export const EventReply = z.object({
  answer: Answer,
  refused: z
    .array(ItemError.extend({ index: z.int().describe('Its place in `earlier`') }))
    .describe('For each earlier event that could not be taken'),
});
export type EventReply = z.infer<typeof EventReply>;

/** In one page. */
export const MOST_FAILURES = 50;

export const FailureFilter = z.object({
  project: Name.optional(),
  sort: FailureOrder.default('tasks').describe(
    'By the tasks that met it, or by the actions, tokens or seconds lost',
  ),
  least: z.coerce.number<number | string>().int().min(1).default(1).describe('The fewest occurrences'),
  cursor: Paging.shape.cursor,
  limit: z.coerce.number<number | string>().int().min(1).max(MOST_FAILURES).default(10),
});
export type FailureFilter = z.infer<typeof FailureFilter>;

export const conversationEndpoints = {
  sendEvents: {
    method: 'POST',
    path: '/conversations/events',
    role: 'agent',
    summary: "Record the events of an agent's hooks, and get what the agent should hear",
    input: EventBatch,
    reply: EventReply,
  },
  importCorrections: {
    method: 'POST',
    path: '/conversations/corrections',
    role: 'agent',
    summary: 'Keep the lasting instructions in the prompts of imported conversations. No prompt is stored',
    input: z.object({ prompts: z.array(PastPrompt).max(PAST_PROMPTS_PER_REQUEST).describe('Oldest first') }),
    reply: FoundCorrections,
  },
  listFailures: {
    method: 'GET',
    path: '/failures',
    role: 'agent',
    summary: 'The failures that recur most, what they cost and what fixed them',
    input: FailureFilter,
    reply: z.object({ failures: z.array(RecurringFailure), nextCursor: NextCursor }),
  },
} as const satisfies Record<string, Endpoint>;

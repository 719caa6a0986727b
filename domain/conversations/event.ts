import { z } from 'zod';
import { Action } from '../actions/action.js';
import { Instructions } from '../context/context.js';
import { Said } from '../corrections/said.js';
import { MOST_RELATED_PROJECTS } from '../limits.js';
import { Citation } from '../memory/memory.js';
import { Instant, maybe, OwnId, Words } from '../parse.js';
import { Name } from '../scopes.js';
import { TaskId } from '../tasks/task.js';

/** How a call ended, where that was not known when it was recorded. */
export const LateResult = Action.pick({ exitCode: true, output: true }).extend({ id: OwnId });
export type LateResult = z.infer<typeof LateResult>;

const Common = z.object({
  conversation: TaskId.describe("The agent's id for it, which becomes the task's"),
  alias: maybe(TaskId).describe("Another id that belongs to it, such as a subagent's"),
  project: Name,
  relatedProjects: maybe(z.array(Name).max(MOST_RELATED_PROJECTS)).describe(
    'Other ids that its checkout has or had',
  ),
  root: z.string().describe('The checkout, which paths are made relative to'),
  at: Instant,
  hears: z.boolean().describe('Whether the reply reaches the model. If not, its context is kept for later'),
});

/** One event of a conversation, the same for every agent. */
export const ConversationEvent = z.discriminatedUnion('type', [
  Common.extend({
    type: z.literal('prompt'),
    title: maybe(Words).describe('The start of the request. Absent where the prompt asks for no work'),
    ...Said.shape,
    instructions: maybe(Instructions),
  }),
  Common.extend({
    type: z.literal('refusal').describe('The person refused a call, and said why'),
    ...Said.shape,
  }),
  Common.extend({ type: z.literal('saved').describe('The agent has saved a memory'), memoryId: OwnId }),
  Common.extend({ type: z.literal('before-action'), action: Action }),
  Common.extend({ type: z.literal('action'), action: Action }),
  Common.extend({
    type: z.literal('blank').describe('The model knows nothing yet, or was compacted'),
    instructions: maybe(Instructions),
  }),
  Common.extend({ type: z.literal('subagent') }),
  Common.extend({
    type: z
      .literal('withheld')
      .describe('Lessons of an answer were left out, since their cited code is gone'),
    memoryIds: z.array(OwnId).max(100),
  }),
  Common.extend({ type: z.enum(['turn-end', 'end']), results: maybe(z.array(LateResult)) }),
]);
export type ConversationEvent = z.infer<typeof ConversationEvent>;
export type SentEvent = z.input<typeof ConversationEvent>;

export const Answer = z.object({
  context: z.string().describe('For the model'),
  notice: z.string().describe('For the person'),
  cited: z
    .array(z.object({ id: z.string(), citations: z.array(Citation) }))
    .describe('The lessons in the context that cite files, which only the caller can check'),
});
export type Answer = z.infer<typeof Answer>;

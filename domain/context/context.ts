import { z } from 'zod';
import { Memory } from '../memory/memory.js';
import { maybe, Words, wordsUpTo } from '../parse.js';
import { Provider } from '../providers.js';
import { Name } from '../scopes.js';
import { Paths, Steps, TaskId } from '../tasks/task.js';

const Budget = z.int().min(0).max(1_000_000).describe('Characters');

const Ids = z.array(wordsUpTo(100)).max(1_000);

export const Instructions = z
  .string()
  .describe(
    "The checkout's AGENTS.md and CLAUDE.md. Lessons that they already say are left out. It is not stored",
  );

export const ContextRequest = z.object({
  project: Name,
  agentType: Name,
  title: Words,
  description: maybe(z.string()).describe('Read for the paths that it names'),
  taskId: maybe(TaskId),
  paths: maybe(Paths),
  steps: maybe(Steps),
  stage: maybe(wordsUpTo(100)),
  operation: maybe(wordsUpTo(100)),
  budget: maybe(Budget),
  lessons: maybe(z.enum(['all', 'matches', 'paths', 'none'])).describe(
    '`paths` gives only those limited to `paths`, and `matches` also the few that match the title strongly',
  ),
  onlyNew: maybe(z.boolean()).describe('Leaves out what this task was given, unless its text has changed'),
  exclude: maybe(Ids).describe('Memories to leave out'),
  instructions: maybe(Instructions),
  preview: maybe(z.boolean()).describe('Records no delivery'),
  explain: maybe(z.union([z.boolean(), Ids])).describe(
    'A preview that also says why memories were left out: the likely ones, or those with these ids',
  ),
});
export type ContextRequest = z.infer<typeof ContextRequest>;

export const ContextItem = Memory.pick({
  id: true,
  title: true,
  kind: true,
  status: true,
  contested: true,
  sourceType: true,
  scope: true,
  sources: true,
  paths: true,
  citations: true,
}).extend({
  whyApplied: z.string(),
  delivery: z.enum(['full', 'listed']),
  text: z.string().optional().describe('Present where the delivery is full'),
});
export type ContextItem = z.infer<typeof ContextItem>;

const LeftOut = z.object({ id: z.string(), title: z.string(), why: z.string() });
export type LeftOut = z.infer<typeof LeftOut>;

export const Context = z.object({
  text: z.string(),
  items: z.array(ContextItem),
  omitted: z.int().describe('How many memories applied but did not fit'),
  unavailable: z.array(Provider).optional().describe('Present where a provider could not be read'),
  leftOut: z.array(LeftOut).optional().describe('Present where `explain` asks for it'),
});
export type Context = z.infer<typeof Context>;

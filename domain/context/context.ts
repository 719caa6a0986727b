import { z } from 'zod';
import { MemoryKind, MemoryStatus, Source, SourceType } from '../memory/memory.js';
import { maybe, Words, wordsUpTo } from '../parse.js';
import { Name } from '../scopes.js';
import { Paths, Steps, TaskId } from '../tasks/task.js';

export const DEFAULT_BUDGET = 6_000;
export const Budget = z.int().min(0).max(1_000_000).describe('Characters');

export const ContextRequest = z.object({
  project: Name,
  agentType: Name,
  title: Words,
  taskId: maybe(TaskId),
  paths: maybe(Paths),
  steps: maybe(Steps),
  stage: maybe(wordsUpTo(100)),
  operation: maybe(wordsUpTo(100)),
  budget: maybe(Budget),
});
export type ContextRequest = z.infer<typeof ContextRequest>;

export const ContextItem = z.object({
  id: z.string(),
  title: z.string(),
  kind: MemoryKind,
  status: MemoryStatus,
  sourceType: SourceType,
  whyApplied: z.string(),
  delivery: z.enum(['full', 'listed']),
  text: z.string().optional().describe('Present where the delivery is full'),
  scope: z.string(),
  sources: z.array(Source),
});
export type ContextItem = z.infer<typeof ContextItem>;

export const Context = z.object({
  text: z.string(),
  items: z.array(ContextItem),
  omitted: z.int().describe('How many memories applied but did not fit'),
});
export type Context = z.infer<typeof Context>;

import { z } from 'zod';
import { Memory } from '../memory/memory.js';
import { maybe, wordsUpTo } from '../parse.js';
import { Name, Scope } from '../scopes.js';
import { TaskId } from '../tasks/task.js';

export const Search = z.object({
  query: wordsUpTo(10_000),
  project: maybe(Name),
  agentType: maybe(Name),
  scopes: maybe(z.array(Scope).max(100)),
  taskId: maybe(TaskId),
  limit: maybe(z.int().min(1).max(100)),
});
export type Search = z.infer<typeof Search>;

export const ScoredMemory = Memory.extend({ score: z.number() });
export type ScoredMemory = z.infer<typeof ScoredMemory>;

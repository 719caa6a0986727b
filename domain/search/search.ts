import { z } from 'zod';
import { Memory } from '../memory/memory.js';
import { maybe, wordsUpTo } from '../parse.js';
import { Name, Scope } from '../scopes.js';
import { Attempt } from '../tasks/journal.js';
import { Task, TaskId } from '../tasks/task.js';

export const DEFAULT_LIMIT = 10;

export const TaskSearch = z.object({
  query: wordsUpTo(10_000),
  project: maybe(Name),
  agentType: maybe(Name).describe('Of the agent that asks'),
  taskId: maybe(TaskId).describe('The task that asks, which gives the project and agent type'),
  limit: maybe(z.int().min(1).max(100)),
});
export type TaskSearch = z.infer<typeof TaskSearch>;

export const Search = TaskSearch.extend({
  scopes: maybe(z.array(Scope).max(100)),
  preview: maybe(z.boolean()).describe('Records no delivery'),
});
export type Search = z.infer<typeof Search>;

export const ScoredMemory = Memory.extend({ score: z.number() });
export type ScoredMemory = z.infer<typeof ScoredMemory>;

export const ScoredTask = z.object({ task: Task, attempts: z.array(Attempt), score: z.number() });
export type ScoredTask = z.infer<typeof ScoredTask>;

export const SearchHealth = z.object({
  embeddings: z.string().nullable().describe('The model, or null where embeddings are off'),
  failure: z.string().nullable().describe('Why search goes by keywords alone for now'),
  unembedded: z.int().describe('Memories that wait for a vector'),
});
export type SearchHealth = z.infer<typeof SearchHealth>;

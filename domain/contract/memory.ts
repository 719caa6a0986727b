import { z } from 'zod';
import { TaskEpisode } from '../learning/episode.js';
import { Savings } from '../learning/savings.js';
import { Experience, NewExperience } from '../memory/experience.js';
import {
  Admission,
  Correction,
  ExpandedMemory,
  Forgotten,
  Memory,
  MemoryKind,
  MemoryStatus,
  NewMemory,
  ResultKind,
  SourceType,
} from '../memory/memory.js';
import { maybe, Words, wordsUpTo } from '../parse.js';
import { Name, Scope } from '../scopes.js';
import { TaskId } from '../tasks/task.js';
import { batchOf, ItemError } from './batch.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

const OneMemory = z.object({ memory: Memory });

export const MemoryFilter = Paging.extend({
  scope: Scope.optional(),
  kind: MemoryKind.optional(),
  status: z
    .enum([...MemoryStatus.options, 'all'])
    .optional()
    .describe('By default, those that are delivered'),
  domain: Name.optional(),
  sourceType: SourceType.optional(),
  contested: z.union([z.boolean(), z.stringbool()]).optional(),
  tag: wordsUpTo(100).optional(),
  text: wordsUpTo(200)
    .optional()
    .describe(
      'Words that are all in its text, its title or the name of its scope or project, in any order and case. Quotes keep words together',
    ),
  taskId: TaskId.optional().describe('Among its sources'),
});
export type MemoryFilter = z.infer<typeof MemoryFilter>;

export const ForgottenFilter = MemoryFilter.pick({
  scope: true,
  kind: true,
  text: true,
  cursor: true,
  limit: true,
}).extend({
  memoryId: wordsUpTo(100).optional(),
});
export type ForgottenFilter = z.infer<typeof ForgottenFilter>;

const Reasoned = z.object({ reason: maybe(wordsUpTo(1_000)) });

export const ResultReport = z
  .object({
    taskId: TaskId,
    result: ResultKind,
    text: maybe(Words).describe('With `corrected`: what it should say'),
  })
  .refine(({ result, text }) => !text || result === 'corrected', {
    path: ['text'],
    error: 'goes only with the result `corrected`',
  });
export type ResultReport = z.infer<typeof ResultReport>;

export const RecordedExperience = z.object({
  experience: Experience,
  memory: Memory.nullable().describe('The lesson that it became, or the memory that it verified'),
  missing: z.array(z.string()).describe('What its evidence lacks to become a lesson'),
});
export type RecordedExperience = z.infer<typeof RecordedExperience>;

export const Contradiction = z.object({
  id: z.string(),
  memories: z.array(Memory).describe('Two: the one that stood, then the one that contested it'),
  createdAt: z.string(),
});
export type Contradiction = z.infer<typeof Contradiction>;

export const ContradictionFilter = Paging.extend({
  scope: Scope.optional(),
  memoryId: wordsUpTo(100).optional(),
});
export type ContradictionFilter = z.infer<typeof ContradictionFilter>;

export const Settlement = Reasoned.extend({
  keep: wordsUpTo(100).describe("One side's id, `both` or `neither`"),
});
export type Settlement = z.infer<typeof Settlement>;

export const memoryEndpoints = {
  remember: {
    method: 'POST',
    path: '/memories',
    role: 'agent',
    summary: 'Write a memory',
    input: NewMemory,
    reply: Admission,
  },
  rememberBatch: {
    method: 'POST',
    path: '/memories/batch',
    role: 'agent',
    summary: 'Write many memories',
    input: z.object({ memories: batchOf('memories') }),
    reply: z.object({ results: z.array(z.union([Admission, ItemError])) }),
  },
  listMemories: {
    method: 'GET',
    path: '/memories',
    role: 'agent',
    summary: 'List memories, newest first',
    input: MemoryFilter,
    reply: z.object({ memories: z.array(Memory), nextCursor: NextCursor }),
  },
  expandMemory: {
    method: 'GET',
    path: '/memories/:id',
    role: 'agent',
    summary: 'A memory with its sources, revisions, deliveries and results',
    input: z.object({}),
    reply: z.object({ memory: ExpandedMemory }),
  },
  listEpisodes: {
    method: 'GET',
    path: '/memories/:id/episodes',
    role: 'reviewer',
    summary:
      'The latest episodes behind a lesson: what failed, what changed and what then worked. And what it has saved',
    input: z.object({}),
    reply: z.object({ episodes: z.array(TaskEpisode), savings: Savings }),
  },
  correctMemory: {
    method: 'PATCH',
    path: '/memories/:id',
    role: 'agent',
    summary: 'Correct a memory',
    input: Correction,
    reply: OneMemory,
  },
  forgetMemory: {
    method: 'DELETE',
    path: '/memories/:id',
    role: 'agent',
    summary: 'Forget a memory',
    input: z.object({ purge: z.stringbool().optional().describe('Erase its text now') }),
    reply: OneMemory,
  },
  listForgotten: {
    method: 'GET',
    path: '/forgotten',
    role: 'reviewer',
    summary: 'What you may still restore, with its words, the latest to be forgotten first',
    input: ForgottenFilter,
    reply: z.object({ forgotten: z.array(Forgotten), nextCursor: NextCursor }),
  },
  restoreMemory: {
    method: 'POST',
    path: '/memories/:id/restore',
    role: 'reviewer',
    summary: 'Bring back a forgotten, archived or superseded memory',
    input: z.object({}),
    reply: OneMemory,
  },
  verifyMemory: {
    method: 'POST',
    path: '/memories/:id/verify',
    role: 'reviewer',
    summary: 'Vouch for a memory, which proves it',
    input: Reasoned,
    reply: OneMemory,
  },
  archiveMemory: {
    method: 'POST',
    path: '/memories/:id/archive',
    role: 'agent',
    summary: 'Stop delivering a memory, restorably',
    input: Reasoned,
    reply: OneMemory,
  },
  listContradictions: {
    method: 'GET',
    path: '/contradictions',
    role: 'agent',
    summary: 'List open contradictions, newest first',
    input: ContradictionFilter,
    reply: z.object({ contradictions: z.array(Contradiction), nextCursor: NextCursor }),
  },
  settleContradiction: {
    method: 'POST',
    path: '/contradictions/:id/settle',
    role: 'reviewer',
    summary: 'Say which side of a contradiction holds',
    input: Settlement,
    reply: z.object({ memories: z.array(Memory) }),
  },
  reportResult: {
    method: 'POST',
    path: '/memories/:id/feedback',
    role: 'agent',
    summary: 'Say what came of applying a memory',
    input: ResultReport,
    reply: OneMemory,
  },
  recordExperience: {
    method: 'POST',
    path: '/experiences',
    role: 'agent',
    summary: 'Record an experience',
    input: NewExperience,
    reply: RecordedExperience,
  },
} as const satisfies Record<string, Endpoint>;

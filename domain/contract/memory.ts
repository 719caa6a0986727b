import { z } from 'zod';
import { Experience, NewExperience } from '../memory/experience.js';
import {
  Admission,
  Correction,
  ExpandedMemory,
  Memory,
  MemoryKind,
  MemoryStatus,
  NewMemory,
  ResultKind,
} from '../memory/memory.js';
import { Scope } from '../scopes.js';
import { TaskId } from '../tasks/task.js';
import { batchOf, ItemError } from './batch.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

const OneMemory = z.object({ memory: Memory });

export const MemoryFilter = Paging.extend({
  scope: Scope.optional(),
  kind: MemoryKind.optional(),
  status: MemoryStatus.optional().describe('By default, those that are delivered'),
});
export type MemoryFilter = z.infer<typeof MemoryFilter>;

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
  restoreMemory: {
    method: 'POST',
    path: '/memories/:id/restore',
    role: 'reviewer',
    summary: 'Undo forgetting',
    input: z.object({}),
    reply: OneMemory,
  },
  reportResult: {
    method: 'POST',
    path: '/memories/:id/feedback',
    role: 'agent',
    summary: 'Say what came of applying a memory',
    input: z.object({ taskId: TaskId, result: ResultKind }),
    reply: OneMemory,
  },
  recordExperience: {
    method: 'POST',
    path: '/experiences',
    role: 'agent',
    summary: 'Record an experience',
    input: NewExperience,
    reply: z.object({ experience: Experience }),
  },
} as const satisfies Record<string, Endpoint>;

import { z } from 'zod';
import { Role } from '../access.js';
import { Counts, Run } from '../playbooks.js';
import { SearchHealth } from '../search/search.js';
import { SetAside } from './set-aside.js';

export const Health = z.object({
  caller: z.object({ org: z.string(), user: z.string(), role: Role }),
  database: z.object({ writable: z.boolean().describe('False while its disk is full, or it is read-only') }),
  temporal: z.object({ reachable: z.boolean() }),
  tasks: Counts.describe('By status'),
  memories: Counts.describe('By status'),
  pending: z.object({ reflection: z.int(), distillation: z.int(), proposals: z.int() }),
  outbox: z.object({ backlog: z.int(), parked: z.int().describe('Those that are set aside') }),
  model: z.object({ name: z.string(), tokensToday: z.int(), dailyBudget: z.int() }).nullable(),
  search: SearchHealth,
  lastRuns: z.array(Run),
  setAside: SetAside,
  diagnoses: z.array(
    z.object({
      part: z.string(),
      message: z.string(),
      count: z.int(),
      firstAt: z.string(),
      lastAt: z.string(),
    }),
  ),
});
export type Health = z.infer<typeof Health>;

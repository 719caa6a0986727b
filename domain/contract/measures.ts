import { z } from 'zod';
import { Impact } from '../measures/impact.js';
import { MemoryHealth } from '../measures/memory-health.js';
import { Name } from '../scopes.js';
import type { Endpoint } from './endpoint.js';

const Days = z.coerce.number<number>().int().min(1).max(3_650);

export const HealthWindow = z.object({
  days: Days.default(30).describe(
    'How long without a retrieval is stale, and the span of the other measures',
  ),
});
export type HealthWindow = z.infer<typeof HealthWindow>;

export const ImpactFilter = z.object({
  project: Name.optional(),
  agentType: Name.optional(),
  days: Days.optional().describe('Counts only the tasks that started in this many days'),
  lessons: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(100)
    .default(20)
    .describe('How many to observe: those that the most tasks bear out'),
});
export type ImpactFilter = z.infer<typeof ImpactFilter>;

export const measureEndpoints = {
  getMemoryHealth: {
    method: 'GET',
    path: '/health/memory',
    role: 'agent',
    summary: 'Sizes, the most retrieved, the stale, growth, hit rate and contradictions',
    input: HealthWindow,
    reply: z.object({ memoryHealth: MemoryHealth }),
  },
  getImpact: {
    method: 'GET',
    path: '/impact',
    role: 'agent',
    summary: 'Whether lessons help: tasks that got them against those held out',
    input: ImpactFilter,
    reply: z.object({ impact: Impact }),
  },
} as const satisfies Record<string, Endpoint>;

import { z } from 'zod';

export const GROWTH_WEEKS = 12;

const Named = z.object({ id: z.string(), title: z.string(), scope: z.string() });

const HitRate = z.object({
  returned: z.int().describe('Lessons given to tasks, each counted once for a task'),
  used: z.int().describe('Those with a result that shows that the task applied them'),
  rate: z.number().nullable(),
});

export const MemoryHealth = z.object({
  days: z.int(),
  scopes: z
    .array(z.object({ scope: z.string(), memories: z.int(), files: z.int(), vectors: z.int() }))
    .describe('Largest first'),
  mostRetrieved: z.array(Named.extend({ retrievals: z.int(), lastRetrievedAt: z.string() })),
  stale: z.object({
    count: z.int(),
    memories: z.array(Named.extend({ lastRetrievedAt: z.string().nullable() })).describe('The oldest'),
  }),
  growth: z
    .array(
      z.object({
        week: z.string().describe('Its Monday, in UTC'),
        agentType: z.string().nullable(),
        memories: z.int(),
      }),
    )
    .describe(
      `New memories in each of the last ${GROWTH_WEEKS} weeks that had any. The agent type is null where no task is behind them`,
    ),
  hitRate: HitRate.extend({ search: HitRate }),
  contradictions: z.object({ contested: z.int(), vaultConflicts: z.int(), memories: z.array(Named) }),
});
export type MemoryHealth = z.infer<typeof MemoryHealth>;

export function hitRateOf(returned: number, used: number): z.infer<typeof HitRate> {
  return { returned, used, rate: returned === 0 ? null : used / returned };
}

/** What the tallies behind these figures count. */
export const Counted = z.enum(['task', 'memory']);
export type Counted = z.infer<typeof Counted>;

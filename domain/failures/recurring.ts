import { z } from 'zod';
import { failureEpisodes } from '../reflection/episodes.js';
import { agreedFix } from '../reflection/fix.js';
import { describeFix } from '../reflection/pitfalls.js';
import { readTrace } from '../reflection/trace.js';
import { byFrequency } from '../tally.js';
import type { KeptAction } from '../tasks/action.js';
import { MINUTE, SECOND } from '../time.js';
import { Cause } from './failure.js';

export const RecurringFailure = z.object({
  project: z.string(),
  signature: z.string(),
  cause: Cause,
  excerpt: z.string(),
  tasks: z.int(),
  occurrences: z.int(),
  cost: z
    .object({ actions: z.int(), tokens: z.number(), seconds: z.number() })
    .describe('Of the failed actions, and of those between the first of them in a task and its fix'),
  fix: z.string().nullable().describe('What the tasks agree got them past it'),
  lessonId: z.string().nullable(),
  taskIds: z.array(z.string()).describe('The latest few'),
});
export type RecurringFailure = z.infer<typeof RecurringFailure>;

export interface CostedAction extends KeptAction {
  position: number;
  at: Date | null;
  tokens: number;
}

/** A longer gap between two actions was a person's break. */
const LONGEST_ACTION = 10 * MINUTE;

/** What one failure cost the tasks that met it, given each one's actions around it, and what fixed it. */
export function weighFailure(
  signature: string,
  tasks: CostedAction[][],
): Pick<RecurringFailure, 'excerpt' | 'cost' | 'fix'> {
  const isIt = ({ failure }: KeptAction): boolean => failure?.signature === signature;
  const cost = { actions: 0, tokens: 0, seconds: 0 };
  const observations = tasks.flatMap((actions) => {
    const episode = failureEpisodes(readTrace(actions)).find((found) => found.signature === signature);
    const [from = 0, fixedAt = from] = episode?.detail.positions ?? [];
    for (const [i, action] of actions.entries()) {
      if (!isIt(action) && !(action.position > from && action.position < fixedAt)) continue;
      cost.actions += 1;
      cost.tokens += action.tokens;
      cost.seconds += secondsUntil(action, actions[i + 1]);
    }
    return episode?.detail ?? [];
  });
  const fix = agreedFix(observations);
  const [excerpt = ''] = byFrequency(
    tasks.flat().flatMap((action) => (isIt(action) && action.failure?.excerpt) || []),
  );
  return {
    excerpt,
    cost: { ...cost, seconds: Math.round(cost.seconds) },
    fix: fix ? describeFix(fix) : null,
  };
}

function secondsUntil({ at, position }: CostedAction, next: CostedAction | undefined): number {
  const gap = at && next?.at && next.position === position + 1 ? next.at.getTime() - at.getTime() : 0;
  return gap > 0 && gap <= LONGEST_ACTION ? gap / SECOND : 0;
}

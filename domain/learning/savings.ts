import { z } from 'zod';
import { plural } from '../text/clip.js';
import { Cost, totalCost } from './episode.js';

export const Savings = z.object({
  used: z.int().describe('Tasks that were given the lesson, and used it with success'),
  waiting: z.int().describe('Those of them that reflection has yet to read. They are not in `saved`'),
  avoided: z.int().describe('Those of the others that never met its failure'),
  usualCost: Cost.nullable().describe('What the failure costs a task without the lesson, on average'),
  saved: Cost.nullable().describe('An estimate: it supposes that each would otherwise have met the failure'),
});
export type Savings = z.infer<typeof Savings>;

const eachOf = (measure: (name: keyof Cost) => number): Cost => ({
  actions: Math.round(measure('actions')),
  tokens: Math.round(measure('tokens')),
  seconds: Math.round(measure('seconds')),
});

/**
 * What `tasks` that used a lesson would have lost at the usual cost, less what they still `lost`. The usual cost is the
 * mean of the episodes `without` the lesson.
 */
export function estimateSavings(
  without: Cost[],
  tasks: number,
  lost: Cost[],
): Pick<Savings, 'usualCost' | 'saved'> {
  if (without.length === 0) return { usualCost: null, saved: null };
  const [before, since] = [totalCost(without), totalCost(lost)];
  const usual = (name: keyof Cost): number => before[name] / without.length;
  return {
    usualCost: eachOf(usual),
    saved: eachOf((name) => Math.max(0, tasks * usual(name) - since[name])),
  };
}

/** Leaves out what was not measured: `12 actions, 40K tokens and 3 minutes`. */
export function costInWords({ actions, tokens, seconds }: Cost): string {
  const time =
    seconds < 120 ? plural(Math.round(seconds), 'second') : plural(Math.round(seconds / 60), 'minute');
  return new Intl.ListFormat('en-GB').format([
    plural(actions, 'action'),
    ...(tokens >= 1 ? [`${tokens.toLocaleString('en', { notation: 'compact' })} tokens`] : []),
    ...(seconds >= 1 ? [time] : []),
  ]);
}

/** Says only what the figures bear out. */
export function savingsInWords({ used, waiting, avoided, usualCost, saved }: Savings): string {
  const read = used - waiting;
  return [
    usualCost && `Without this lesson, its failure costs a task ${costInWords(usualCost)} on average.`,
    used === 0
      ? 'No task has been given it and used it yet.'
      : `${plural(used, 'task')} used it with success.`,
    saved &&
      read > 0 &&
      `${avoided} of them never met the failure. If each would have without it, it has saved about ${costInWords(saved)}.`,
    saved && waiting > 0 && `${plural(waiting, 'is', 'are')} not counted until the next reflection.`,
  ]
    .filter(Boolean)
    .join(' ');
}

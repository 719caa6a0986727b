import { z } from 'zod';
import type { Outcome } from '../tasks/task.js';
import { differenceOfMeans, differenceOfShares, mean } from './intervals.js';

export const MeasureName = z.enum(['success', 'known-errors', 'corrections', 'attempts', 'tokens']);
export type MeasureName = z.infer<typeof MeasureName>;

export const MEASURES: Record<MeasureName, string> = {
  success: 'Success rate',
  'known-errors': 'Known errors per task',
  corrections: 'Corrections per task',
  attempts: 'Attempts per task',
  tokens: 'Tokens per task',
};

const Group = z.object({ tasks: z.int(), mean: z.number().nullable().describe('For success, a share') });

export const Comparison = z.object({
  measure: MeasureName,
  withLessons: Group,
  heldOut: Group,
  difference: z
    .object({ estimate: z.number(), low: z.number(), high: z.number() })
    .nullable()
    .describe('With lessons less held out, and its 95% interval'),
  verdict: z.enum(['better', 'worse', 'no-clear-difference', 'not-enough-data']),
});
export type Comparison = z.infer<typeof Comparison>;

const Occurrence = z.object({ tasks: z.int(), met: z.int() });

export const Impact = z.object({
  holdout: z.number().describe('The share of new tasks that is held out'),
  experiment: z
    .object({
      share: z.number().describe('The share under which these tasks were drawn: the latest'),
      tasks: z.int(),
      comparisons: z.array(Comparison),
    })
    .nullable()
    .describe('Null until a task has been drawn'),
  observed: z
    .array(
      z.object({
        id: z.string(),
        text: z.string(),
        scope: z.string(),
        before: Occurrence,
        after: Occurrence,
      }),
    )
    .describe(
      "How many tasks met each lesson's error before and after it was learned. An observation: it shows no cause",
    ),
});
export type Impact = z.infer<typeof Impact>;

/** A task of the experiment that has ended. */
export interface Trial {
  heldOut: boolean;
  outcome: Outcome | null;
  knownErrors: number;
  corrections: number;
  attempts: number;
  tokens: number;
}

/** Null where a task says nothing about the measure. */
const VALUES: Record<MeasureName, (trial: Trial) => number | null> = {
  success: ({ outcome }) => (outcome === 'succeeded' ? 1 : outcome === 'failed' ? 0 : null),
  'known-errors': ({ knownErrors }) => knownErrors,
  corrections: ({ corrections }) => corrections,
  attempts: ({ attempts }) => attempts,
  tokens: ({ tokens }) => tokens || null,
};

/** With fewer tasks than this in a group, the intervals do not hold their 95%. */
export const LEAST_TASKS = 30;
/** Nor do they for something so rare that the smaller group would expect it in fewer tasks than this. */
const LEAST_EXPECTED = 5;

export function compareGroups(trials: Trial[]): Comparison[] {
  return MeasureName.options.map((measure) => {
    const valuesOf = (heldOut: boolean): number[] =>
      trials
        .filter((trial) => trial.heldOut === heldOut)
        .map(VALUES[measure])
        .filter((value) => value !== null);
    return compare(measure, valuesOf(false), valuesOf(true));
  });
}

function compare(measure: MeasureName, given: number[], withheld: number[]): Comparison {
  const groupOf = (values: number[]): Comparison['heldOut'] => ({
    tasks: values.length,
    mean: values.length > 0 ? mean(values) : null,
  });
  const groups = { measure, withLessons: groupOf(given), heldOut: groupOf(withheld) };
  const smaller = Math.min(given.length, withheld.length);
  const expected = smaller * mean([...given, ...withheld].map((value) => Number(value > 0)));
  if (smaller < LEAST_TASKS || (measure !== 'success' && expected < LEAST_EXPECTED)) {
    return { ...groups, difference: null, verdict: 'not-enough-data' };
  }
  const difference = (measure === 'success' ? differenceOfShares : differenceOfMeans)(given, withheld);
  if (difference.low <= 0 && difference.high >= 0)
    return { ...groups, difference, verdict: 'no-clear-difference' };
  return {
    ...groups,
    difference,
    verdict: difference.estimate > 0 === (measure === 'success') ? 'better' : 'worse',
  };
}

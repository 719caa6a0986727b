import { z } from 'zod';
import { sum } from '../tally.js';
import {
  type Difference,
  differenceOfMeans,
  differenceOfShares,
  type Sample,
  sampleOfShare,
} from './intervals.js';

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

const Verdict = z.enum(['better', 'worse', 'no-clear-difference', 'not-enough-data']);
type Verdict = z.infer<typeof Verdict>;

export const Comparison = z.object({
  measure: MeasureName,
  withLessons: Group,
  heldOut: Group,
  difference: z
    .object({ estimate: z.number(), low: z.number(), high: z.number() })
    .nullable()
    .describe('With lessons less held out, and its 95% interval'),
  verdict: Verdict,
});
export type Comparison = z.infer<typeof Comparison>;

const Occurrence = z.object({
  tasks: z.int().describe('Finished, and read by reflection'),
  met: z.int(),
  waiting: z.int().describe('Finished too, but not counted until reflection has read them'),
});
export type Occurrence = z.infer<typeof Occurrence>;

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
        verdict: Verdict.describe('`better` where the error has clearly become rarer'),
      }),
    )
    .describe(
      "How many tasks met each lesson's error before and after it was learned. An observation: it shows no cause",
    ),
});
export type Impact = z.infer<typeof Impact>;

/** With fewer tasks than this in a group, the intervals do not hold their 95%. */
export const LEAST_TASKS = 30;
/** Nor do they for something so rare that the smaller group would expect it in fewer tasks than this. */
const LEAST_EXPECTED = 5;
/** With fewer tasks than this before a lesson or after it, nothing is said of its error. */
export const LEAST_OBSERVED = 10;

function verdictOf({ estimate, low, high }: Difference, moreIsBetter: boolean): Verdict {
  if (low <= 0 && high >= 0) return 'no-clear-difference';
  return estimate > 0 === moreIsBetter ? 'better' : 'worse';
}

export function compareGroups(measure: MeasureName, given: Sample, withheld: Sample): Comparison {
  const groupOf = ([tasks, , total]: Sample): Comparison['heldOut'] => ({
    tasks,
    mean: tasks > 0 ? total / tasks : null,
  });
  const groups = { measure, withLessons: groupOf(given), heldOut: groupOf(withheld) };
  const [[givenCount, givenAboveZero], [withheldCount, withheldAboveZero]] = [given, withheld];
  const smaller = Math.min(givenCount, withheldCount);
  const expected = (smaller * (givenAboveZero + withheldAboveZero)) / (givenCount + withheldCount);
  if (smaller < LEAST_TASKS || (measure !== 'success' && expected < LEAST_EXPECTED)) {
    return { ...groups, difference: null, verdict: 'not-enough-data' };
  }
  const difference = (measure === 'success' ? differenceOfShares : differenceOfMeans)(given, withheld);
  return { ...groups, difference, verdict: verdictOf(difference, measure === 'success') };
}

export function compareOccurrences(before: Occurrence, after: Occurrence): Verdict {
  if (Math.min(before.tasks, after.tasks) < LEAST_OBSERVED) return 'not-enough-data';
  const sampleOf = ({ met, tasks }: Occurrence): Sample => sampleOfShare(met, tasks);
  return verdictOf(differenceOfShares(sampleOf(after), sampleOf(before)), false);
}

export const OBSERVED_VERDICTS: Record<Verdict, string> = {
  better: 'Rarer',
  worse: 'More frequent',
  'no-clear-difference': 'No clear change',
  'not-enough-data': 'Too few tasks',
};

/** What a measure that has no verdict lacks. */
export function shortfallOf({ withLessons, heldOut }: Comparison): string {
  const lacks = (tasks: number, group: string): string[] =>
    tasks < LEAST_TASKS ? [`${LEAST_TASKS - tasks} more ${group}`] : [];
  const lacking = [...lacks(heldOut.tasks, 'held out'), ...lacks(withLessons.tasks, 'with lessons')];
  return lacking.length > 0 ? `Needs ${lacking.join(' and ')}` : 'Too rare so far';
}

/** How much data the experiment needs, when this share of tasks is held out. */
export function enoughAt(share: number): string {
  if (share === 1) return 'Every task is held out, so there is nothing to compare them with.';
  const tasks = Math.round(LEAST_TASKS / Math.min(share, 1 - share)).toLocaleString('en');
  return `A measure needs ${LEAST_TASKS} finished tasks in each group, which takes about ${tasks} in all, and more if it is rare.`;
}

/** Each project's finished tasks are counted once, though each of its lessons has them. */
export function waitingIn(observed: Impact['observed']): number {
  return sum([
    ...new Map(observed.map(({ scope, before, after }) => [scope, before.waiting + after.waiting])).values(),
  ]);
}

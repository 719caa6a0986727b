import { expect, test } from 'vitest';
import { compareGroups as compare, compareOccurrences, shortfallOf } from '../../domain/measures/impact.js';
import { differenceOfShares, sampleOfShare } from '../../domain/measures/intervals.js';
import { times } from '../support/records.js';

const RUNS = 1_500;

function seeded(seed) {
  let state = seed;
  const uniform = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const geometric = (mean) => Math.floor(Math.log(uniform()) / Math.log(mean / (1 + mean)));
  return { uniform, normal, geometric };
}

const BASE = { success: 0.6, 'known-errors': 1.2, corrections: 0.5, attempts: 3, tokens: 40_000 };
const HELPED = { success: 0.72, 'known-errors': 0.4, corrections: 0.35, attempts: 2.4, tokens: 33_000 };

/** Counts with long tails, log-normal tokens, and a fifth of the outcomes unknown. */
function trial({ uniform, normal, geometric }, heldOut, means) {
  return {
    heldOut,
    success: uniform() < 0.2 ? null : Number(uniform() < means.success),
    'known-errors': geometric(means['known-errors']),
    corrections: geometric(means.corrections),
    attempts: 1 + geometric(means.attempts - 1),
    tokens: means.tokens * Math.exp(0.8 * normal() - 0.8 ** 2 / 2),
  };
}

const sampleOf = (values) =>
  values.reduce(
    ([n, some, sum, squares, cubes], x) => [
      n + 1,
      some + Math.sign(x),
      sum + x,
      squares + x * x,
      cubes + x * x * x,
    ],
    [0, 0, 0, 0, 0],
  );

const compareGroups = (trials) =>
  Object.keys(BASE).map((measure) => {
    const group = (heldOut) =>
      sampleOf(
        trials
          .filter((each) => each.heldOut === heldOut && each[measure] !== null)
          .map((each) => each[measure]),
      );
    return compare(measure, group(false), group(true));
  });

test.each([
  ['no effect and a small holdout', 0.1, BASE],
  ['an effect and a small holdout', 0.1, HELPED],
  ['an effect and equal groups', 0.5, HELPED],
])('with %s, each interval covers the truth in about 95% of runs', (_, share, withLessons) => {
  const random = seeded(7420);
  const runs = times(RUNS, () =>
    compareGroups(
      times(60 / share, () =>
        random.uniform() < share ? trial(random, true, BASE) : trial(random, false, withLessons),
      ),
    ),
  );
  for (const measure of Object.keys(BASE)) {
    const truth = withLessons[measure] - BASE[measure];
    const intervals = runs.flatMap(
      (run) => run.find((comparison) => comparison.measure === measure).difference ?? [],
    );
    const coverage =
      intervals.filter(({ low, high }) => low <= truth && truth <= high).length / intervals.length;
    expect(intervals.length, measure).toBeGreaterThan(RUNS * 0.95);
    expect(coverage, measure).toBeGreaterThan(0.925);
    expect(coverage, measure).toBeLessThan(0.97);
  }
});

test("the interval for shares matches Newcombe's worked example", () => {
  const { low, high } = differenceOfShares(sampleOfShare(56, 70), sampleOfShare(48, 80));
  expect([low.toFixed(4), high.toFixed(4)]).toEqual(['0.0524', '0.3339']);
});

test('a verdict needs enough tasks, and knows which direction is good', () => {
  const random = seeded(1);
  const verdicts = (count, given, withheld) =>
    compareGroups([
      ...times(count, () => trial(random, false, given)),
      ...times(count, () => trial(random, true, withheld)),
    ]).map(({ verdict }) => verdict);
  expect(verdicts(29, HELPED, BASE)).toEqual(times(5, () => 'not-enough-data'));
  expect(verdicts(3_000, HELPED, BASE)).toEqual(times(5, () => 'better'));
  expect(verdicts(3_000, BASE, HELPED)).toEqual(times(5, () => 'worse'));
});

test('a measure says what it lacks, and an error has changed only with enough tasks on each side', () => {
  const lacks = (given, withheld) =>
    shortfallOf(compare('corrections', sampleOfShare(0, given), sampleOfShare(0, withheld)));
  expect([lacks(40, 4), lacks(29, 0), lacks(30, 30)]).toEqual([
    'Needs 26 more held out',
    'Needs 30 more held out and 1 more with lessons',
    'Too rare so far',
  ]);
  const change = (met, tasks) => compareOccurrences({ met: 10, tasks: 20 }, { met, tasks });
  expect([change(0, 9), change(0, 20), change(9, 20), change(20, 20)]).toEqual([
    'not-enough-data',
    'better',
    'no-clear-difference',
    'worse',
  ]);
});

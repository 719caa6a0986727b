import type { Anomaly } from './finding.js';
import { type Evidence, evidenceOf, type Series } from './rates.js';
import { bestStretch, median, quantile, rounded } from './statistics.js';
import type { Point } from './timeline.js';

/** An amount that lines report, and the least rise in it that anyone would notice. */
export const AMOUNTS = {
  duration: { of: ({ durationMs }: Point) => durationMs, noticeable: 20 },
  tokens: { of: ({ tokens }: Point) => tokens, noticeable: 500 },
};
type Amount = (typeof AMOUNTS)[keyof typeof AMOUNTS];

const LEAST = { baseline: 10, risen: 8, toFollow: 3 };
/** The median must at least double. */
const RISE_RATIO = 2;
/** Standard deviations of the mean rank. Ranks are bounded, so luck reaches this less often than a bell curve says. */
const RANK_SCORE = 4.2;
/** How many of the latest lines say whether a rise goes on. */
const LATEST = 20;

const measured = (points: Point[], { of }: Amount): Point[] =>
  points.filter((point) => typeof of(point) === 'number');

/** The stretch whose values rank highest. Ranks make it deaf to a few outliers, and to the shape of the distribution. */
export function findRise(series: Series, amount: Amount): Evidence | undefined {
  const points = measured(series.points, amount);
  const values = points.map((point) => amount.of(point) ?? 0);
  const from = points.findIndex(({ at }, i) => i >= LEAST.baseline && at > (series.earlier?.until ?? 0));
  if (from < 0) return undefined;
  const sums = rankSums(values);
  const { start, end, score } = bestStretch({ from, to: values.length, least: LEAST.risen }, (start, end) => {
    const count = end - start;
    const excess = (sums[end] ?? 0) - (sums[start] ?? 0) - count / 2;
    return excess / Math.sqrt((count * (1 - count / values.length)) / 12);
  });
  const risen = points.slice(start, end);
  if (score < RANK_SCORE || !risen.some(({ fresh }) => fresh)) return undefined;

  const before = values.slice(0, start);
  const [usual, now] = [median(before), median(values.slice(start, end))];
  const marked =
    now >= Math.max(RISE_RATIO * usual, usual + amount.noticeable) && now > quantile(before, 0.9);
  return marked ? evidenceOf(risen, { median: rounded(now), usual: rounded(usual) }) : undefined;
}

/** Running sums of ranks between 0 and 1. Equal values share theirs. */
function rankSums(values: number[]): number[] {
  const ranges = new Map<number, [number, number]>();
  for (const [i, value] of values.toSorted((a, b) => a - b).entries())
    ranges.set(value, [ranges.get(value)?.[0] ?? i, i + 1]);
  let sum = 0;
  const sums = values.map((value) => {
    const [low = 0, high = 0] = ranges.get(value) ?? [];
    sum += (low + high) / 2 / values.length;
    return sum;
  });
  return [0, ...sums];
}

/** A rise lasts while the latest values are nearer to it than to the baseline that it began with. */
export function followRise(open: Anomaly, points: Point[], amount: Amount): Evidence | undefined {
  const { count = 0, median: risen = 0, usual = 0 } = open.numbers;
  const since = measured(points, amount).filter(({ at }) => at >= open.since);
  const later = since.filter(({ at }) => at > open.until);
  if (later.length < LEAST.toFollow) return open;
  const middleOf = (some: Point[]): number => median(some.map((point) => amount.of(point) ?? 0));
  const bar = Math.max(Math.min(Math.sqrt(usual * risen), RISE_RATIO * usual), usual + amount.noticeable / 2);
  if (middleOf(later.slice(-LATEST)) < bar) return undefined;
  const numbers = { count: count + later.length, median: rounded(middleOf(since)), usual };
  return { since: open.since, until: later.at(-1)?.at ?? open.until, numbers };
}

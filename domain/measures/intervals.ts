/** The difference of two groups, with its 95% confidence interval. */
export interface Difference {
  estimate: number;
  low: number;
  high: number;
}

const Z = 1.959964;

/** All that the intervals need of some values. Two samples add up. */
export type Sample = [count: number, aboveZero: number, sum: number, squares: number, cubes: number];

export const sampleOfShare = (ones: number, count: number): Sample => [count, ones, ones, ones, ones];

/** Newcombe's interval for `a`'s share of ones less `b`'s. Unlike the normal one, it holds near 0% and 100%. */
export function differenceOfShares(a: Sample, b: Sample): Difference {
  const [left, right] = [wilson(a), wilson(b)];
  const estimate = left.estimate - right.estimate;
  return {
    estimate,
    low: estimate - Math.hypot(left.estimate - left.low, right.high - right.estimate),
    high: estimate + Math.hypot(left.high - left.estimate, right.estimate - right.low),
  };
}

function wilson([n, ones]: Sample): Difference {
  const share = ones / n;
  const centre = (n * share + Z ** 2 / 2) / (n + Z ** 2);
  const half = (Z * Math.sqrt(n * share * (1 - share) + Z ** 2 / 4)) / (n + Z ** 2);
  return { estimate: share, low: centre - half, high: centre + half };
}

/**
 * Welch's interval for `a`'s mean less `b`'s, widened on the side to which Hall's correction for skew moves it. Tokens and error counts have long
 * tails and a holdout is small, so the plain interval misses on one side too often.
 */
export function differenceOfMeans(a: Sample, b: Sample): Difference {
  const [left, right] = [momentsOfMean(a), momentsOfMean(b)];
  const estimate = left.mean - right.mean;
  const variance = left.variance + right.variance;
  if (variance === 0) return { estimate, low: estimate, high: estimate };

  const freedom = variance ** 2 / (left.variance ** 2 / (left.n - 1) + right.variance ** 2 / (right.n - 1));
  const t = Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);
  const skew = (left.third - right.third) / variance ** 1.5;
  const unskewed = (quantile: number): number =>
    Math.abs(skew) < 1e-6 ? quantile : (3 * (Math.cbrt(1 + skew * (quantile - skew / 6)) - 1)) / skew;
  const error = Math.sqrt(variance);
  return {
    estimate,
    low: estimate - error * Math.max(t, unskewed(t)),
    high: estimate - error * Math.min(-t, unskewed(-t)),
  };
}

function momentsOfMean([n, , sum, squares, cubes]: Sample): Record<
  'n' | 'mean' | 'variance' | 'third',
  number
> {
  const mean = sum / n;
  const second = Math.max(0, squares / n - mean ** 2); // Rounding can take it below zero.
  const third = cubes / n - 3 * mean * second - mean ** 3;
  return { n, mean, variance: second / (n - 1), third: third / ((n - 1) * (n - 2)) };
}

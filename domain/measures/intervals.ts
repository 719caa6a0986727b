/** The difference of two groups, with its 95% confidence interval. */
export interface Difference {
  estimate: number;
  low: number;
  high: number;
}

const Z = 1.959964;

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** Newcombe's interval for `a`'s share of ones less `b`'s. Unlike the normal one, it holds near 0% and 100%. */
export function differenceOfShares(a: number[], b: number[]): Difference {
  const [left, right] = [wilson(a), wilson(b)];
  const estimate = left.estimate - right.estimate;
  return {
    estimate,
    low: estimate - Math.hypot(left.estimate - left.low, right.high - right.estimate),
    high: estimate + Math.hypot(left.high - left.estimate, right.estimate - right.low),
  };
}

function wilson(values: number[]): Difference {
  const [n, share] = [values.length, mean(values)];
  const centre = (n * share + Z ** 2 / 2) / (n + Z ** 2);
  const half = (Z * Math.sqrt(n * share * (1 - share) + Z ** 2 / 4)) / (n + Z ** 2);
  return { estimate: share, low: centre - half, high: centre + half };
}

/**
 * Welch's interval for `a`'s mean less `b`'s, widened on the side to which Hall's correction for skew moves it. Tokens and error counts have long
 * tails and a holdout is small, so the plain interval misses on one side too often.
 */
export function differenceOfMeans(a: number[], b: number[]): Difference {
  const [left, right] = [momentsOfMean(a), momentsOfMean(b)];
  const estimate = left.mean - right.mean;
  const variance = left.variance + right.variance;
  if (variance === 0) return { estimate, low: estimate, high: estimate };

  const freedom =
    variance ** 2 / (left.variance ** 2 / (a.length - 1) + right.variance ** 2 / (b.length - 1));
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

function momentsOfMean(values: number[]): { mean: number; variance: number; third: number } {
  const [n, centre] = [values.length, mean(values)];
  const moment = (power: number): number => mean(values.map((value) => (value - centre) ** power));
  return { mean: centre, variance: moment(2) / (n - 1), third: moment(3) / ((n - 1) * (n - 2)) };
}

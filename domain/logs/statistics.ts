/** How often a test may cry wolf in one look at a source where nothing changed. */
export const FALSE_ALARM = 1e-3;

export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(Math.floor(sorted.length * share), sorted.length - 1)] ?? 0;
}

export const median = (values: number[]): number => quantile(values, 0.5);

/** The log-likelihood ratio of `hits` in `tries` against `chance`. The odds of so many by luck are below e^-surprise. */
export function logLikelihoodRatio(hits: number, tries: number, chance: number): number {
  const part = (seen: number, expected: number): number =>
    seen === 0 ? 0 : seen * Math.log(seen / expected);
  return part(hits, tries * chance) + part(tries - hits, tries * (1 - chance));
}

/** The surprise that the best of `looks` tests must reach. */
export const ratioNeeded = (looks: number): number => Math.log(looks / FALSE_ALARM);

/** The items from `start` up to, but without, `end`. */
export interface Stretch {
  start: number;
  end: number;
  score: number;
}

/** The stretch of at least `least` items that scores highest. It tries lengths in steps, then fits both ends. */
export function bestStretch(
  { from, to, least }: { from: number; to: number; least: number },
  score: (start: number, end: number) => number,
): Stretch {
  let best = { start: from, end: to, score: 0 };
  const consider = (start: number, end: number): void => {
    const found = score(start, end);
    if (found > best.score) best = { start, end, score: found };
  };
  for (let length = least; from + length <= to; length = Math.ceil(length * 1.4)) {
    for (let start = from; start + length <= to; start += Math.ceil(length / 8))
      consider(start, start + length);
    consider(to - length, to);
  }
  if (best.score === 0) return best;
  for (let end = best.start + least; end <= to; end++) consider(best.start, end);
  for (let start = from; start + least <= best.end; start++) consider(start, best.end);
  return best;
}

/** Three significant digits are all that a reader wants of a rate or a median. */
export const rounded = (value: number): number => Number(value.toPrecision(3));

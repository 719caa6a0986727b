import type { Anomaly } from './finding.js';
import { logLikelihoodRatio } from './statistics.js';

export interface Spend {
  at: number;
  tokens: number;
  failed: boolean;
}

const LEAST_EACH_SIDE = 10;
/** Past the size most must fail, and this much more often than below it. */
const FAILURE_GAP = 0.2;
/** Each tenth is tried as the size. */
const CUTS = 10;
/** It is asked of the same tasks run after run, so one in a hundred is not multiplied as a log's false alarms are. */
const SURPRISE_NEEDED = Math.log(100);

/** The number of tokens past which work tends to fail, where the data shows one. */
export function findFailingSize(subject: string, spends: Spend[]): Anomaly | undefined {
  const sizes = spends.map(({ tokens }) => tokens).sort((a, b) => a - b);
  const failedIn = (some: Spend[]): number => some.filter(({ failed }) => failed).length;
  const overall = failedIn(spends) / spends.length;
  let best: { score: number; numbers: Record<string, number> } | undefined;

  for (let cut = 1; cut < CUTS; cut++) {
    const tokens = roundedUp(sizes[Math.ceil((sizes.length * cut) / CUTS) - 1] ?? 0);
    const above = spends.filter((spend) => spend.tokens > tokens);
    const below = spends.filter((spend) => spend.tokens <= tokens);
    const [failedAbove, failedBelow] = [failedIn(above), failedIn(below)];
    if (Math.min(above.length, below.length) < LEAST_EACH_SIDE) continue;
    if (failedAbove / above.length < Math.max(0.5, failedBelow / below.length + FAILURE_GAP)) continue;
    const score =
      logLikelihoodRatio(failedAbove, above.length, overall) +
      logLikelihoodRatio(failedBelow, below.length, overall);
    if (score < (best?.score ?? SURPRISE_NEEDED)) continue;
    const wasted = above.reduce((sum, spend) => sum + (spend.failed ? spend.tokens : 0), 0);
    best = {
      score,
      numbers: { tokens, above: above.length, failedAbove, below: below.length, failedBelow, wasted },
    };
  }
  if (!best) return undefined;
  const times = spends.map(({ at }) => at).sort((a, b) => a - b);
  return {
    kind: 'token-waste',
    measure: 'size',
    subject,
    since: times[0] ?? 0,
    until: times.at(-1) ?? 0,
    numbers: best.numbers,
  };
}

/** To two significant digits, as a person would name a limit. */
function roundedUp(value: number): number {
  const step = 10 ** Math.max(String(Math.round(value)).length - 2, 0);
  return Math.ceil(value / step) * step;
}

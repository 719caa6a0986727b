import { MINUTE } from '../time.js';
import { quantile } from './statistics.js';

/** What analysis needs of one record. */
export interface Entry {
  at: number;
  shape: string;
  failing: boolean;
  /** Not analysed before. */
  fresh: boolean;
  durationMs?: number | null;
  tokens?: number | null;
}

/** An entry in its place among all the lines of its source. */
export interface Point extends Entry {
  position: number;
  /** Time for which the source has been running. */
  clock: number;
}

/** With fewer lines than this before it, nothing can be called unusual. */
export const BASELINE_LINES = 20;

/** A pause this many times the source's long ones means that it was off, or that nobody collected its logs. */
const OFF = 20;

/** Orders entries by time. Time in which the source was off does not count, or all that follows would be a spike. */
export function timelineOf(entries: Entry[]): Point[] {
  const sorted = entries.toSorted((a, b) => a.at - b.at);
  const pauses = sorted.map(({ at }, i) => at - (sorted[i - 1]?.at ?? at));
  const longest = Math.max(OFF * quantile(pauses, 0.95), MINUTE);
  let clock = 0;
  return sorted.map((entry, position) => {
    clock += Math.min(pauses[position] ?? 0, longest);
    return { ...entry, position, clock };
  });
}

import { MINUTE } from './time.js';

/** Counts a request of `key` at a time in ms, and gives 0. Past the limit it counts nothing, and gives the wait in ms. */
export type RateLimit = (key: string, at: number) => number;

/** A minute's requests may come at once, and the allowance refills evenly. With 0 there is no limit. */
export function rateLimit(perMinute: number): RateLimit {
  if (perMinute === 0) return () => 0;
  const cost = MINUTE / perMinute;
  const allowances = new Map<string, { left: number; at: number }>();
  return (key, at) => {
    const before = allowances.get(key) ?? { left: perMinute, at };
    const left = Math.min(perMinute, before.left + Math.max(0, at - before.at) / cost);
    if (left < 1) return Math.ceil((1 - left) * cost);
    allowances.set(key, { left: left - 1, at });
    return 0;
  };
}

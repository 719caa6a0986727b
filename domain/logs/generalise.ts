import { CaseFinder } from './cases.js';
import { VarietyFinder } from './variety.js';
import type { Counts, Merges } from './words.js';

/** Each round opens one more place in a template. */
const MOST_ROUNDS = 8;

/**
 * Gives each template that is a case of a more general one, with that one. Two rules take turns: a template joins one
 * that already covers it, and templates that differ in one place make a new one.
 */
export function generalise(templates: Counts): Merges {
  const general: Merges = new Map();
  const remaining = new Map(templates);
  const [cases, variety] = [new CaseFinder(), new VarietyFinder()];

  function apply(merges: Merges): number {
    for (const [from, to] of general) general.set(from, merges.get(to) ?? to);
    for (const [from, to] of merges) {
      general.set(from, to);
      remaining.set(to, (remaining.get(to) ?? 0) + (remaining.get(from) ?? 0));
      remaining.delete(from);
    }
    return merges.size;
  }

  apply(cases.mergesAmong(remaining));
  for (let round = 0; round < MOST_ROUNDS && apply(variety.mergesAmong(remaining)) > 0; round++)
    apply(cases.mergesAmong(remaining));
  return general;
}

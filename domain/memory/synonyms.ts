import { compareReadings, isStrong } from './compare.js';
import type { Reading } from './statement/reading.js';

/** The gate allows one, because it finds its candidates in an index. Reflection has time to read a whole scope. */
const MOST_SYNONYMS = 3;
/** The share of its words that a statement must keep, so that it is not made of guesses alone. */
const LEAST_KEPT = 0.5;

/** A reading with what each comparison needs of it. */
export interface Comparable {
  reading: Reading;
  strongIds: Set<string>;
}

export function comparable(reading: Reading): Comparable {
  return { reading, strongIds: new Set(reading.filter(isStrong).map(({ id }) => id)) };
}

export function areSynonymous(a: Comparable, b: Comparable): boolean {
  if (a.strongIds.size !== b.strongIds.size) return false;
  const swapped = a.reading.filter((concept) => isStrong(concept) && !b.strongIds.has(concept.id));
  const plausible =
    swapped.every(({ senses }) => senses.length > 0) && swapped.length <= a.strongIds.size * (1 - LEAST_KEPT);
  return plausible && compareReadings(a.reading, b.reading, MOST_SYNONYMS) === 'same';
}

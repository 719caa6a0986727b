import { compareReadings, isStrong } from './compare.js';
import type { Reading } from './statement/reading.js';

/** The gate allows one, because it finds its candidates in an index. Reflection has time to read a whole scope. */
const MOST_SYNONYMS = 3;
/** The share of its words that a statement must keep, so that it is not made of guesses alone. */
const LEAST_KEPT = 0.5;

/** The pairs that say the same, of which at least one is new. */
export function synonymousPairs<T extends { reading: Reading; isNew: boolean }>(items: T[]): [T, T][] {
  const read = items.map((item) => ({
    item,
    ids: new Set(item.reading.filter(isStrong).map(({ id }) => id)),
  }));
  return read.flatMap((a, i) =>
    read.slice(i + 1).flatMap((b): [T, T][] => {
      if (!(a.item.isNew || b.item.isNew) || a.ids.size !== b.ids.size) return [];
      const swapped = a.item.reading.filter((concept) => isStrong(concept) && !b.ids.has(concept.id));
      const plausible =
        swapped.every(({ senses }) => senses.length > 0) && swapped.length <= a.ids.size * (1 - LEAST_KEPT);
      return plausible && compareReadings(a.item.reading, b.item.reading, MOST_SYNONYMS) === 'same'
        ? [[a.item, b.item]]
        : [];
    }),
  );
}

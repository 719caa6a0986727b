// Frozen: see index.ts.
import type { Concept, Reading } from './reading.js';

type Pair = [Concept, Concept];

export const isStrong = ({ weight }: Concept): boolean => weight === 'strong';

export function saysTheSame(a: Reading, b: Reading): boolean {
  const { pairs, onlyA, onlyB } = align(a, b);
  const synonyms = synonymsIn(onlyA, onlyB);
  if (!synonyms || !pairs.some(([concept]) => isStrong(concept))) return false;
  const all = [...pairs, ...synonyms].sort(([x], [y]) => a.indexOf(x) - a.indexOf(y));
  const strong = all.filter(([x, y]) => isStrong(x) && isStrong(y));
  const negated = strong.some(([x, y]) => x.denied !== y.denied || x.excluded !== y.excluded);
  return !negated && !hasPivot(all, b) && !isRegrouped(strong, b);
}

function isEqual(x: Concept, y: Concept): boolean {
  if (x.spelling && y.spelling) return x.spelling === y.spelling;
  return x.code || y.code ? x.word === y.word : x.id === y.id;
}

/** Pairs equal words. A word that occurs twice goes with the one that has the same word after it. */
function align(a: Reading, b: Reading): { pairs: Pair[]; onlyA: Concept[]; onlyB: Concept[] } {
  const partners = new Map<Concept, Concept>();
  const free = new Set(b);
  for (const byNeighbour of [true, false]) {
    for (const [i, x] of a.entries()) {
      const fits = (y: Concept, j: number): boolean =>
        free.has(y) && isEqual(x, y) && (!byNeighbour || a[i + 1]?.id === b[j + 1]?.id);
      const y = partners.has(x) ? undefined : b.find(fits);
      if (y && free.delete(y)) partners.set(x, y);
    }
  }
  return { pairs: [...partners], onlyA: a.filter((x) => !partners.has(x)), onlyB: [...free] };
}

/** Explains the unpaired words as one pair of synonyms at most, and words that may be dropped. */
function synonymsIn(onlyA: Concept[], onlyB: Concept[]): Pair[] | undefined {
  const left = new Set(onlyA.filter(({ weight }) => weight !== 'glue'));
  const right = new Set(onlyB.filter(({ weight }) => weight !== 'glue'));
  const synonyms = [...left].flatMap((x): Pair[] => {
    const y = [...right].find(({ senses }) => x.senses.some((sense) => senses.includes(sense)));
    return y && left.delete(x) && right.delete(y) ? [[x, y]] : [];
  });
  const dropped = (left.size === 0 || right.size === 0) && ![...left, ...right].some(isStrong);
  return dropped && synonyms.length <= 1 ? synonyms : undefined;
}

/** Whether two words changed places around a third: "B calls A" for "A calls B". */
function hasPivot(pairs: Pair[], b: Reading): boolean {
  const places = pairs.map(([, y]) => b.indexOf(y));
  return places.some(
    (place, i) =>
      places.slice(0, i).some((other) => other > place) && places.slice(i + 1).some((other) => other < place),
  );
}

/** Whether neighbours changed places ("user cache", "cache user"), or a word left its phrase for another. */
function isRegrouped(pairs: Pair[], b: Reading): boolean {
  return pairs.some(([x, y], i) => {
    const before = pairs.filter(([other]) => other !== x && other.phrase === x.phrase);
    const after = pairs.filter(([, other]) => other !== y && other.phrase === y.phrase);
    // "Copy data to staging" is not "copy staging data".
    if (x.target !== y.target && before.length !== after.length) return true;
    const kept = before.filter((pair) => after.includes(pair));
    if (before.length > 0 && after.length > 0 && kept.length === 0) return true;
    return kept.some((pair) => pairs.indexOf(pair) < i !== b.indexOf(pair[1]) < b.indexOf(y));
  });
}

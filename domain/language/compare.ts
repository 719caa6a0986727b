import { type Concept, type Reading, readStatement } from './reading.js';
import { plainForm } from './terms.js';
import { areChoices, areOppositeDeeds, areOpposites } from './vocabulary.js';

export type Comparison = 'same' | 'contradicts' | 'different';

type Pair = [Concept, Concept];

/** Swapping what stands on either side of these reverses the claim. */
const ONE_WAY = new Set(['before', 'than', 'over']);

/** Code in backticks, and an identifier without them. */
const CODE = [/`[^`\n]+`/g, /\b[A-Z]?[a-z]+[A-Z]\w*/g];

/**
 * Whether two statements say the same, cannot both hold, or neither. In doubt it is neither: a missed duplicate costs a
 * line of context, and a wrong merge loses what someone said.
 */
export function compareStatements(a: string, b: string): Comparison {
  return isSameText(a, b) ? 'same' : compareReadings(readStatement(a), readStatement(b));
}

/** The same but for case, spacing and marks. Code keeps all three: `-d` is not `-D`, nor `userId` `userID`. */
export function isSameText(a: string, b: string): boolean {
  const flags = (text: string): string => text.match(/(?<![\w-])-[a-z]{1,3}\b/gi)?.join() ?? '';
  const respelled = (code: RegExp): boolean => {
    const [x, y] = [a.match(code) ?? [], b.match(code) ?? []];
    return x.length === y.length && x.join() !== y.join();
  };
  return plainForm(a) === plainForm(b) && flags(a) === flags(b) && !CODE.some(respelled);
}

export function compareReadings(a: Reading, b: Reading): Comparison {
  if (saysTheSame(a, b)) return 'same';
  return contradicts(a, b) ? 'contradicts' : 'different';
}

/** Once both are in plain order, they must match word by word. A word more or less, however small, is a difference. */
export function saysTheSame(a: Reading, b: Reading): boolean {
  const matches = (x: Concept, y?: Concept): boolean =>
    y !== undefined &&
    isEqual(x, y) &&
    x.ending === y.ending &&
    x.moods.some((mood) => y.moods.includes(mood));
  return a.length === b.length && a.some(isStrong) && a.every((x, i) => matches(x, b[i]));
}

/** They have the same main words, and differ in one thing: a negation, a pair of rivals, or which side is which. */
function contradicts(a: Reading, b: Reading): boolean {
  const { pairs, onlyA, onlyB } = align(a, b);
  const rivals = rivalsAmong(onlyA, onlyB);
  if (!rivals) return false;
  // "Use npm" and "use pnpm" have no word in common, and are about one choice all the same.
  const oneChoice = pairs.length > 0 && rivals.some(([x, y]) => areChoices(x.id, y.id));
  if (!oneChoice && !pairs.some(([concept]) => isStrong(concept))) return false;
  const all = [...pairs, ...rivals].sort(([x], [y]) => a.indexOf(x) - a.indexOf(y));
  const strong = all.filter(([x, y]) => isStrong(x) && isStrong(y));
  const denials = strong.filter(([x, y]) => x.denied !== y.denied);
  const exclusions = strong.filter(([x, y]) => x.excluded !== y.excluded);

  const pivots = pivotsIn(all, b);
  if (pivots.length > 0) {
    const reversed = pivots.some(({ id }) => ONE_WAY.has(id)) || exclusions.length > 1;
    return reversed && rivals.length === 0 && denials.length === 0;
  }
  // Two negations may cancel, and opposite conditions are two cases of one policy.
  const flips = [denials, exclusions].filter((flipped) => flipped.length > 0);
  return flips.length + rivals.length === 1 && !flips.flat().some(([x]) => x.role === 'condition');
}

/**
 * Keys to look a statement up by: its words, and its words less any one. Statements that are not `different` share a
 * key, so an index finds them in a store of any size. The first key is that of all the words.
 */
export function lookupKeys(reading: Reading): string[] {
  const ids = [...new Set(reading.filter(isStrong).map(({ id }) => id))].sort();
  const partial = ids.length > 1 ? ids : ids.filter((id) => areChoices(id, id));
  return [ids, ...partial.map((left) => ids.filter((id) => id !== left))].map((key) => key.join(' '));
}

export const isStrong = ({ weight }: Concept): boolean => weight === 'strong';

function isEqual(x: Concept, y: Concept): boolean {
  if (x.spelling && y.spelling) return x.spelling === y.spelling;
  if (x.literal || y.literal) return x.word === y.word;
  // A stem has no final `e`, and yet `locale` is not `local`.
  return x.id === y.id && x.word !== `${y.word}e` && y.word !== `${x.word}e`;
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

/** Explains the unpaired words as one pair of rivals at most, and small words that one side leaves out. */
function rivalsAmong(onlyA: Concept[], onlyB: Concept[]): Pair[] | undefined {
  const rivals = onlyA.flatMap((x) => onlyB.filter((y) => areRivals(x, y)).map((y): Pair => [x, y]));
  const isLeft = (concept: Concept): boolean => concept.weight !== 'glue' && !rivals[0]?.includes(concept);
  const [left, right] = [onlyA.filter(isLeft), onlyB.filter(isLeft)];
  const dropped = (left.length === 0 || right.length === 0) && ![...left, ...right].some(isStrong);
  return dropped ? rivals.slice(0, 1) : undefined;
}

/** Opposites, or two values for one thing. Two prohibitions, or two subjects, do not compete. */
function areRivals(x: Concept, y: Concept): boolean {
  if (x.role === 'condition' || y.role === 'condition' || x.denied || x.excluded) return false;
  if (areOpposites(x.id, y.id)) return x.role === 'claim' || areOppositeDeeds(x.id, y.id);
  return x.role === 'claim' && y.role === 'claim' && ((x.numeric && y.numeric) || areChoices(x.id, y.id));
}

/** The words around which two others changed places. Moving a phrase makes none; "B calls A" for "A calls B" does. */
function pivotsIn(pairs: Pair[], b: Reading): Concept[] {
  const places = pairs.map(([, y]) => b.indexOf(y));
  return pairs
    .filter(([, y], i) => {
      const place = b.indexOf(y);
      const passed = places.slice(0, i).some((other) => other > place);
      const overtaken = places.slice(i + 1).some((other) => other < place);
      return passed && overtaken;
    })
    .map(([x]) => x);
}

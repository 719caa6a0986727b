import { plainForm } from '../language/terms.js';
import { type Concept, type Dictionary, type Reading, readStatement } from './statement/reading.js';
import { areChoices, areOppositeDeeds, areOpposites } from './statement/vocabulary.js';

export type Comparison = 'same' | 'contradicts' | 'different';

type Pair = [Concept, Concept];

/** Swapping what stands on either side of these reverses the claim. */
const ONE_WAY = new Set(['before', 'than', 'over']);

/** Code in backticks, and an identifier without them. */
const CODE = [/`[^`\n]+`/g, /\b[a-z]+[A-Z]\w*/g];

/**
 * Whether two statements say the same, cannot both hold, or neither. In doubt it is neither: a missed duplicate costs a
 * line of context, and a wrong merge loses what someone said.
 */
export function compareStatements(a: string, b: string, dictionary?: Dictionary): Comparison {
  return isSameText(a, b)
    ? 'same'
    : compareReadings(readStatement(a, dictionary), readStatement(b, dictionary));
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

/** `mostSynonyms` is how many words may be swapped for a dictionary's synonyms. Each is a small risk. */
export function compareReadings(a: Reading, b: Reading, mostSynonyms = 1): Comparison {
  const { pairs, onlyA, onlyB } = align(a, b);

  const swap = substitution(onlyA, onlyB, mostSynonyms);
  if (!swap) return 'different';
  // "Use npm" and "use pnpm" have no word in common, and are about one choice all the same.
  const oneChoice = pairs.length > 0 && swap.pairs.some(([x, y]) => areChoices(x.id, y.id));
  if (!oneChoice && !pairs.some(([concept]) => isStrong(concept))) return 'different';
  const all = [...pairs, ...swap.pairs].sort(([x], [y]) => a.indexOf(x) - a.indexOf(y));
  const strong = all.filter(([x, y]) => isStrong(x) && isStrong(y));
  const denials = strong.filter(([x, y]) => x.denied !== y.denied);
  const exclusions = strong.filter(([x, y]) => x.excluded !== y.excluded);
  const pivots = pivotsIn(all, b);

  if (pivots.length > 0) {
    const reversed = pivots.some(({ id }) => ONE_WAY.has(id)) || exclusions.length > 1;
    return reversed && !swap.opposed && denials.length === 0 ? 'contradicts' : 'different';
  }
  if (isRegrouped(strong, b)) return 'different';

  const flips = [denials, exclusions].filter((flipped) => flipped.length > 0);
  const conflicts = flips.length + Number(swap.opposed);
  if (conflicts === 0) return 'same';
  // Two negations may cancel, and opposite conditions are two cases of one policy.
  const inCondition = flips.flat().some(([x]) => x.role === 'condition');
  return conflicts === 1 && !inCondition ? 'contradicts' : 'different';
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

/** Explains the unpaired words as ones that may be dropped, as synonyms, or as one pair of rivals. */
function substitution(
  onlyA: Concept[],
  onlyB: Concept[],
  mostSynonyms: number,
): { pairs: Pair[]; opposed: boolean } | undefined {
  const left = new Set(onlyA.filter(({ weight }) => weight !== 'glue'));
  const right = new Set(onlyB.filter(({ weight }) => weight !== 'glue'));
  const pairUp = (fit: (x: Concept, y: Concept) => boolean): Pair[] =>
    [...left].flatMap((x): Pair[] => {
      const y = [...right].find((other) => fit(x, other));
      return y && left.delete(x) && right.delete(y) ? [[x, y]] : [];
    });
  const [synonyms, rivals] = [pairUp(areSynonyms), pairUp(areRivals)];
  const dropped = (left.size === 0 || right.size === 0) && ![...left, ...right].some(isStrong);
  if (!dropped || rivals.length > 1 || synonyms.length + rivals.length > mostSynonyms) return undefined;
  return { pairs: [...synonyms, ...rivals], opposed: rivals.length > 0 };
}

function areSynonyms(x: Concept, y: Concept): boolean {
  return x.senses.some((sense) => y.senses.includes(sense)) && !areOpposites(x.id, y.id);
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

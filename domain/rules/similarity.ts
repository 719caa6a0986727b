import { compareStatements } from '../memory/compare.js';
import { terms } from '../text/terms.js';
import type { SimilarRule } from './proposal.js';

/** From here on, two rules in one step say the same thing. The figure belongs to `trigramSimilarity` alone. */
export const NEAR_DUPLICATE_SIMILARITY = 0.72;

function trigrams(text: string): Set<string> {
  const plain = text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[`*_>~[\]]|(?<!\w)#/g, ' ')
    .replace(/\s+/g, ' ');
  const characters = [...`  ${plain.trim()} `];
  return new Set(characters.slice(2).map((_, i) => characters.slice(i, i + 3).join('')));
}

/** Jaccard similarity of trigrams over the whole string. `pg_trgm` works per word, and equates C++ and C#. */
export function trigramSimilarity(a: string, b: string): number {
  return jaccard(trigrams(a), trigrams(b));
}

function jaccard(left: Set<string>, right: Set<string>): number {
  const shared = [...left].filter((trigram) => right.has(trigram)).length;
  return shared / (left.size + right.size - shared);
}

/** Whether half the terms of the shorter text are in the other. A quick test before a comparison, which is slow. */
export function overlap(a: string[], b: string[]): boolean {
  return 2 * a.filter((term) => b.includes(term)).length >= Math.min(a.length, b.length);
}

/** Below this, a rule that does not clash is not worth a reviewer's glance. */
const WORTH_SHOWING = 0.3;

/** The rules that `text` resembles: those that it contradicts, then the most similar. */
export function similarRules(text: string, rules: { id: string; text: string }[]): SimilarRule[] {
  const conflicts = ({ clash }: SimilarRule): number => Number(clash === 'CONFLICTING_RULE');
  const own = trigrams(text);
  return rules
    .map((rule): SimilarRule => {
      const similarity = jaccard(own, trigrams(rule.text));
      const near = similarity >= NEAR_DUPLICATE_SIMILARITY ? 'NEAR_DUPLICATE' : null;
      const clash = compareStatements(text, rule.text) === 'contradicts' ? 'CONFLICTING_RULE' : near;
      return { id: rule.id, text: rule.text, similarity, clash };
    })
    .filter(({ clash, similarity }) => clash || similarity >= WORTH_SHOWING)
    .sort((a, b) => conflicts(b) - conflicts(a) || b.similarity - a.similarity);
}

/**
 * Whether two proposals ask for the same. It is readier to say so than the write gate, which must not lose a
 * fact: here the cost of a miss is a reviewer who is asked twice.
 */
export function asksTheSame(a: string, b: string): boolean {
  const comparison = compareStatements(a, b);
  if (comparison !== 'different') return comparison === 'same';
  if (specificsOf(a) !== specificsOf(b) || FORBIDS.test(a) !== FORBIDS.test(b)) return false;
  return trigramSimilarity(a, b) >= NEAR_DUPLICATE_SIMILARITY || onlyAddsAWord(a, b);
}

const FORBIDS = /\b(?:never|not|no|avoid|cannot)\b|n['’]t\b/i;
const MANNER = new Set(terms('never not no avoid always must ever any every each all make sure remember'));
/** Around these, the same words in another order mean the opposite. */
const ORDERED = /\b(?:instead|rather|over|than)\b/i;
/** The share of the longer text's terms that the shorter must have. */
const SHARED_TERMS = 2 / 3;

/** Code and numbers: rules that differ in these are different rules, however alike they read. */
function specificsOf(text: string): string {
  const specifics = text.match(/`[^`]+`|\d+/g) ?? [];
  return [...new Set(terms(specifics.join(' ')))].sort().join(' ');
}

function onlyAddsAWord(a: string, b: string): boolean {
  if (ORDERED.test(a) || ORDERED.test(b)) return false;
  const [shorter = [], longer = []] = [a, b]
    .map((text) => [...new Set(terms(text))].filter((term) => !MANNER.has(term)))
    .sort((left, right) => left.length - right.length);
  const within = shorter.length > 1 && shorter.every((term) => longer.includes(term));
  return within && shorter.length >= SHARED_TERMS * longer.length;
}

import { compareReadings, isStrong } from '../language/compare.js';
import { type Reading, readStatement } from '../language/reading.js';
import { type Limits, overlaps } from '../memory/reach.js';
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
  return similarityTo(a)(b);
}

/** `trigramSimilarity` of one text to many. */
export function similarityTo(text: string): (other: string) => number {
  const own = trigrams(text);
  return (other) => {
    const theirs = trigrams(other);
    const shared = [...own].filter((trigram) => theirs.has(trigram)).length;
    return shared / (own.size + theirs.size - shared);
  };
}

/** Whether one negates a word that the other affirms. "Never without" and "only with" cancel out. */
export function disagree(a: Reading, b: Reading): boolean {
  const flips = (negation: 'denied' | 'excluded'): boolean =>
    a.filter(isStrong).some(({ id }) => {
      const [ours, theirs] = [a, b].map((reading) => reading.filter((concept) => concept.id === id));
      return theirs?.length && !theirs.some((y) => ours?.some((x) => x[negation] === y[negation]));
    });
  return flips('denied') !== flips('excluded');
}

/** Below this, a rule that does not clash is not worth a reviewer's glance. */
export const WORTH_SHOWING = 0.3;

export interface Directive {
  text: string;
  paths: string[];
}

/** The rules that a directive resembles: those that it contradicts, then the most similar. */
export function similarRules(own: Directive, rules: (Directive & { id: string })[]): SimilarRule[] {
  if (rules.length === 0) return [];
  const [reading, similarityOf] = [readStatement(own.text), similarityTo(own.text)];
  const clashWith = (rule: Directive, near: boolean): SimilarRule['clash'] => {
    const theirs = readStatement(rule.text);
    const comparison = compareReadings(reading, theirs);
    // The gate compares only texts that match word for word. One more word must not make a reversal a duplicate.
    const opposed = comparison === 'different' ? near && disagree(reading, theirs) : comparison !== 'same';
    if (!opposed) return near ? 'NEAR_DUPLICATE' : null;
    return overlaps(reachOf(own), reachOf(rule)) ? 'CONFLICTING_RULE' : null;
  };
  const conflicts = ({ clash }: SimilarRule): number => Number(clash === 'CONFLICTING_RULE');
  return rules
    .map((rule): SimilarRule => {
      const similarity = similarityOf(rule.text);
      const clash = clashWith(rule, similarity >= NEAR_DUPLICATE_SIMILARITY);
      return { id: rule.id, text: rule.text, similarity, clash };
    })
    .filter(({ clash, similarity }) => clash || similarity >= WORTH_SHOWING)
    .sort((a, b) => conflicts(b) - conflicts(a) || b.similarity - a.similarity);
}

const reachOf = ({ paths }: Directive): Limits => ({ paths, operations: [], stages: [] });

/** Whether `wider` applies wherever `narrower` would. */
export function covers(
  wider: { project: string | null; paths: string[] },
  { project, paths = [] }: { project?: string | null; paths?: string[] },
): boolean {
  const inPaths = paths.length > 0 && paths.every((path) => wider.paths.includes(path));
  return (wider.project === null || wider.project === project) && (wider.paths.length === 0 || inPaths);
}

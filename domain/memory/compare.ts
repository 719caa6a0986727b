import { terms } from '../text/terms.js';

export type Comparison = 'same' | 'contradicts' | 'different';

const NEGATIONS = new Set(['not', 'never', 'no', 'avoid']);
const EMPHASIS = new Set(terms('always must'));

/** Whether two statements say the same, cannot both hold, or are about different things. */
export function compareStatements(a: string, b: string): Comparison {
  const [left, right] = [read(a), read(b)];
  if (left.claim !== right.claim) return 'different';
  return left.negated === right.negated ? 'same' : 'contradicts';
}

function read(text: string): { claim: string; negated: boolean } {
  const all = terms(text).filter((term) => !EMPHASIS.has(term));
  const claim = all.filter((term) => !NEGATIONS.has(term));
  return { claim: claim.join(' '), negated: claim.length < all.length };
}

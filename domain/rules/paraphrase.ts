import { compareStatements, isStrong } from '../language/compare.js';
import { readStatement } from '../language/reading.js';
import { terms } from '../language/terms.js';
import { unique } from '../tally.js';

/** Whether one directive can stand for another with nothing lost. Any other that is near is for a reviewer to see. */
export const asksTheSame = (a: string, b: string): boolean => compareStatements(a, b) === 'same';

/** Terms that directives which ask the same have in common. */
export function topicsOf(text: string): string[] {
  const ids = readStatement(text)
    .filter(isStrong)
    .map(({ id }) => id);
  return unique(terms(ids.join(' ')));
}

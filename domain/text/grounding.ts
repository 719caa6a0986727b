// Holds what a model wrote against what it was shown. A weak model fails by inventing, rambling and reversing.

import { terms, words } from '../language/terms.js';
import { unique } from '../tally.js';

/** Words that join facts into advice, and state none. */
const JOINING = new Set(
  terms(`not no never always avoid if before after first instead rather until unless without because since only again
  any all each every other another same different such some more must need make sure ensure check verify confirm use
  run call set try retry change pass add give get go keep fix fail failure error work seen known available missing
  install found find exist project repo repository command script test task tool argument value match mean cause`),
);

/** With fewer of its words in the source than this, a text is the model's own idea. */
const BORNE_OUT = 2 / 3;
/** Code, numbers, paths and addresses, which a model may copy but not make up. */
const SPECIFIC = /`[^`]*`|\S*(?:\d|\w[./@_]\w)\S*/g;
const NEGATION = /^(?:not|no|never|avoid|stop|without|refrain)$/;

const tellingTerms = (text: string): string[] => unique(terms(text)).filter((term) => !JOINING.has(term));

/** The share of what `text` states that `source` has too. */
export function support(text: string, source: string): number {
  const [own, known] = [tellingTerms(text), new Set(terms(source))];
  return own.length === 0 ? 0 : own.filter((term) => known.has(term)).length / own.length;
}

export function isGrounded(text: string, source: string): boolean {
  const specifics = (text.match(SPECIFIC) ?? []).map((specific) => specific.replace(/^\W+|\W+$/g, ''));
  const known = new Set(terms(source));
  const copied = terms(specifics.join(' ')).every((term) => known.has(term));
  return copied && isProse(text) && support(text, source) >= BORNE_OUT;
}

/** It is no piece of the JSON that the model was given, and does not go round in circles. Code may do both. */
export function isProse(text: string): boolean {
  const prose = text.replace(/`[^`]*`/g, '');
  const said = words(prose);
  const phrases = said.slice(4).map((_, i) => said.slice(i, i + 5).join(' '));
  return !/["']\s*:\s*["'[]|[{}]/.test(prose) && unique(phrases).length === phrases.length;
}

/** Two negations cancel: "avoid refunds without a ticket" asks for a ticket. */
export const forbids = (text: string): boolean =>
  words(text).filter((word) => NEGATION.test(word)).length % 2 === 1;

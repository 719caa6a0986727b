// Endings are cut by rule, because lemmatisers go by a dictionary that lacks `rebased`, `linting` and `webhooks`.
import VERBS from 'english-verbs-irregular/dist/verbs.json' with { type: 'json' };

/** Each irregular verb's past forms. */
const PAST = new Map(
  Object.entries(VERBS).flatMap(([base, forms]) => forms.flat().map((form) => [form, base] as const)),
);
const OTHERS = new Map(
  Object.entries({ has: 'have', children: 'child', indices: 'index', people: 'person' }),
);

/** The `s` of `https` and `news` makes no plural. */
const NO_PLURAL = /^(?:[^aeiouy]+|news|goods|alias|ios)$/;
const ENDING = /(?<=[aeiouy].*)(?:ing|(?<!e)ed)$/;
/** One short syllable, after which an `e` tells words apart: `pip` and `pipe`, `plan` and `plane`. */
const SHORT = /^[^aeiouy]*[aeiouy][^aeiouwxy]$/;

/** `rebuild` for `rebuilt`. A regular word stays as it is. */
export const baseOf = (word: string): string => PAST.get(word) ?? OTHERS.get(word) ?? word;

const singularOf = (word: string): string =>
  NO_PLURAL.test(word) ? word : word.replace(/(?<=..)ies$/, 'y').replace(/(?<=.[^sui])s$/, '');

/**
 * Equal for the inflections of one word, in British or American spelling. Porter's stemmer, which search uses, goes
 * further, and equates `production` with `product`.
 */
export function stemOf(word: string): string {
  const singular = singularOf(baseOf(word).replace(/(?<=..)ied$/, 'y'));
  const cut = singular.replace(ENDING, '');
  if (cut !== singular && SHORT.test(cut)) return `${cut}e`;
  const bare = cut.replace(/e$/, '');
  if (SHORT.test(bare)) return cut;
  return bare.replace(/(?<=..)([^aeiouslfz])\1$|(?<=...[ae])(l)l$/, '$1$2').replace(/(?<=....)iz$/, 'is');
}

/** What tells "the calling service" from "the called service". */
export function endingOf(word: string): 'ing' | 'ed' | undefined {
  if (baseOf(word) !== word && PAST.has(word)) return 'ed';
  const [ending] = ENDING.exec(singularOf(word)) ?? [];
  return ending === 'ing' || ending === 'ed' ? ending : undefined;
}

/** Whether the word can follow `is` in a passive. */
export const isParticiple = (word: string): boolean => PAST.has(word) || endingOf(word) === 'ed';

// Whether an attempt is one that has already failed, in other words. It compares more loosely than the write gate
// does, since a change is described in a hurry and nothing is merged.
import { baseOf } from '../language/inflection.js';
import { terms, words } from '../language/terms.js';
import { is, isContent, type Token, tokensOf } from '../language/tokens.js';
import { familyOf } from '../language/vocabulary.js';

/** Why a change is made does not make it another change. */
const MOTIVE =
  /[,;]? (?:so that|so it|so the|because|since|in order to|hoping|in case|to (?:fix|avoid|see|prevent|stop))\b.*/is;
const OPERATOR = /^(?:[\p{Sm}!&*/%^-]+|\?\?)$/u;
const REPLACES = /^(?:replac|swap|switch|chang|renam|migrat)/;

/** A flag, path, identifier or call. */
const isName = ({ part, word, spelling }: Token): boolean =>
  part === 'word' && (/[a-z][A-Z]/.test(spelling ?? '') || /^--?\w|\w[-_./=]\w|\w\(\)/.test(word));
const isSpecific = (token: Token): boolean =>
  isName(token) || token.literal || OPERATOR.test(token.word) || /\d/.test(token.id);

/** Equal for words that are near one another. A name gives its parts, so `loadBasket` is also "load the basket". */
function termsOf(token: Token): string[] {
  if (is(token, 'not', 'no', 'without', 'avoid')) return ['not'];
  if (is(token, 'number', 'quantity', 'before', 'after') || OPERATOR.test(token.word)) return [token.id];
  if (!isContent(token)) return [];
  const isWhole = !isName(token) || familyOf(token.id);
  const parts = isWhole ? [token] : tokensOf(words(token.spelling ?? token.word).join(' '));
  const found = parts.flatMap(({ id, word }) => familyOf(id) ?? terms(baseOf(word)));
  return found.length === 0 && token.literal ? [token.word] : found;
}

const listed = (text: string): Set<string> => new Set(tokensOf(text).flatMap(termsOf));

/** Words that say that something was done, but not what. */
const FILLER =
  listed(`try again let go want now maybe perhaps once more time another add insert put place include
  introduce apply make get give turn set change update adjust tweak wrap call invoke invocation function method
  statement keyword line code file value option flag block front around onto up out back over any new properly
  correctly explicitly missing extra additional helper logic library package module version way thing see whether
  sure ensure write create fix correct protect`);
/** Terms that turn a change into its opposite. */
const TURNING = listed('not remove revert disable');
/** Verbs that a named value makes needless: "raise it to 30" and "set it to 30" are one change. */
const IMPLIED_BY_VALUE = listed('increase decrease upgrade downgrade replace pin');

const meaning = (tokens: Token[]): Set<string> =>
  new Set(tokens.flatMap((token) => termsOf(token).filter((term) => isSpecific(token) || !FILLER.has(term))));

interface Change {
  terms: Set<string>;
  /** The terms that name a function, value or file. */
  specifics: Set<string>;
  names: string[];
  /** The number that it gives each setting. */
  values: Map<string, string>;
  /** How many things it does, or does them with. */
  parts: number;
  /** What comes first and what second, where the description gives an order or a direction. */
  order?: [Set<string>, Set<string>];
}

function readChange(tried: string): Change {
  const tokens = tokensOf(
    tried
      .replace(MOTIVE, '')
      .replace(/\brm -\w+/g, 'rm')
      .replace(/\bre-(?=\w)/gi, 're'),
  );
  const order = orderIn(tokens);
  const terms = meaning(order ? tokens.filter((token) => !is(token, 'before', 'after')) : tokens);
  if (order) terms.delete('replace');
  const values = tokens.flatMap((token, i) => {
    const setting = tokens[is(tokens[i - 1], 'to') || tokens[i - 1]?.word === '=' ? i - 2 : i - 1];
    return is(token, 'number', 'quantity') && is(setting, 'word')
      ? [[setting?.id ?? '', token.id] as const]
      : [];
  });
  return {
    terms,
    specifics: meaning(tokens.filter(isSpecific)),
    order,
    names: tokens.filter(isName).map(({ word }) => word.replace('()', '')),
    values: new Map(values),
    parts: tokens.filter((token) => is(token, 'and', 'then', 'after', 'instead') || token.word === 'with')
      .length,
  };
}

function orderIn(tokens: Token[]): Change['order'] {
  /** What stands on either side of the first of `parts` after `from`. */
  const around = (from: number, ...parts: string[]): Change['order'] => {
    const at = tokens.findIndex((token, i) => from >= 0 && i > from && is(token, ...parts));
    if (at < 0 || at === tokens.length - 1) return undefined;
    const [left, right] = [meaning(tokens.slice(from, at)), meaning(tokens.slice(at + 1))];
    return is(tokens[at], 'after', 'instead') ? [right, left] : [left, right];
  };
  const from = tokens.findIndex((token) => is(token, 'from'));
  const verb = tokens.findIndex(({ word }) => REPLACES.test(word));
  return (
    around(0, 'after', 'before', 'then', 'instead') ??
    around(from, 'to') ??
    around(verb, 'with', 'for', 'by', 'to')
  );
}

const without = (a: Set<string>, b: Set<string>): string[] => [...a].filter((term) => !b.has(term));

function reversed({ order: a }: Change, { order: b }: Change): boolean {
  if (!a || !b) return false;
  const crosses = (from: Set<string>, to: Set<string>, twin: Set<string>): boolean =>
    without(from, twin).some((term) => to.has(term));
  return crosses(a[0], b[1], b[0]) && crosses(a[1], b[0], b[1]);
}

/** Whether it names another thing in the same words: `src/user.ts` for `src/api/user.ts`. */
function renames(proposed: Change, earlier: Change): boolean {
  const parts = (name: string): string => `/${name.replace(/[./-]+/g, '/').replaceAll('_', '')}`;
  const unmatched = (from: Change, to: Change): string[] =>
    from.names.filter(
      (x) => !to.names.some((y) => parts(x).endsWith(parts(y)) || parts(y).endsWith(parts(x))),
    );
  const lost = unmatched(earlier, proposed);
  return lost.length > 0 && unmatched(proposed, earlier).length > 0;
}

function sameChange(proposed: Change, earlier: Change): boolean {
  const sharesValue = [...proposed.specifics].some((term) => /\d/.test(term) && earlier.terms.has(term));
  const telling = (term: string): boolean => !(sharesValue && IMPLIED_BY_VALUE.has(term));
  const added = without(proposed.terms, earlier.terms).filter(telling);
  const dropped = without(earlier.terms, proposed.terms).filter(telling);
  const shared = [...proposed.terms].filter((term) => earlier.terms.has(term)).length;

  if (shared === 0 || reversed(proposed, earlier)) return false;
  if ([...added, ...dropped].some((term) => TURNING.has(term))) return false;
  if (added.some((term) => proposed.specifics.has(term)) || renames(proposed, earlier)) return false;
  if ([...proposed.values].some(([setting, value]) => (earlier.values.get(setting) ?? value) !== value))
    return false;
  if (added.length > 0 && proposed.parts > earlier.parts) return false;
  // One thing in another's place is a new idea, however much of the sentence is the same.
  if (added.length > 0 && dropped.length > 0) return false;
  // A little more or less detail is not.
  return added.length * 3 <= shared && dropped.length <= shared;
}

/** The latest failed attempt that `tried` proposes again, in the same or other words. */
export function findRepeat<T extends { tried: string; passed: boolean }>(
  tried: string,
  journal: T[],
): T | undefined {
  const proposed = readChange(tried);
  const verbatim = (earlier: string): boolean => earlier.trim().toLowerCase() === tried.trim().toLowerCase();
  return journal.findLast(
    (attempt) =>
      !attempt.passed && (verbatim(attempt.tried) || sameChange(proposed, readChange(attempt.tried))),
  );
}

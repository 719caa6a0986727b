import { terms } from '../language/terms.js';

/** Words that engineers swap freely when they describe one change. The first stands for its row. */
const SYNONYMS = [
  'remove rm delete drop strip rid eliminate discard',
  'increase raise bump extend lengthen enlarge grow higher longer larger bigger',
  'decrease reduce lower shorten shrink shorter smaller',
  'upgrade newer latest',
  'downgrade older',
  'revert undo rollback restore',
  'replace swap switch substitute migrate',
  'disable deactivate off',
  'enable activate',
  'clear wipe purge flush clean empty',
  'memoize memoise memo memoization',
  'mock stub fake',
  'restart reboot relaunch bounce',
  'retry reattempt',
  'check guard',
  'null nil none',
  'sleep delay pause wait',
  'install reinstall',
  'convert cast coerce',
  'compare comparison',
  'read access',
  'async asynchronous',
  'development dev',
  'production prod',
  'initialize initialise init',
  'config configuration settings',
  'directory dir folder',
  'dependency dep',
  'database db',
  'argument arg parameter param',
  'environment env',
  'variable var',
  'error exception',
  'maximum max',
  'minimum min',
  'not without never no',
];
const CANONICAL = new Map(
  SYNONYMS.flatMap((row) => terms(row).map((term, _, all) => [term, all[0] ?? term])),
);

/** Words that say that something was done, but not what. */
const FILLER = new Set(
  terms(`try again let going want now maybe perhaps simply once more time another add insert put place include
  introduce apply use make get give turn set change update modify edit adjust tweak wrap run call invoke invocation
  function method statement keyword line code file value option flag block front around inside within into onto up
  out back over all some any new properly correctly explicitly missing extra additional helper logic library package
  module version way thing see if whether sure ensure being
  ran made got wrote write create fix correct protect`),
);

const UNITS: [RegExp, string][] = [
  [/(\d),(?=\d{3}\b)/g, '$1'],
  [/(\d)000\s?(?:milliseconds?|msecs?|ms)\b/gi, '$1 second'],
  [/(\d)\s?(?:milliseconds?|msecs?|ms)\b/gi, '$1 millis'],
  [/(\d)\s?(?:seconds?|secs?|s)\b/gi, '$1 second'],
  [/(\d)\s?(?:minutes?|mins?)\b/gi, '$1 minute'],
  [/(\d)([kmg]b)\b/gi, '$1 $2'],
  [/\bv(?=\d)/gi, ''],
];
const SYMBOLS: Record<string, string> = {
  '===': 'identical',
  '!==': 'unidentical',
  '==': 'equal',
  '!=': 'unequal',
  '<=': 'atmost',
  '>=': 'atleast',
  '<': 'less',
  '>': 'greater',
  '&&': 'conjunction',
  '||': 'disjunction',
  '??': 'coalesce',
  '+': 'plus',
  '-': 'minus',
  '*': 'multiplied',
  '/': 'divided',
  '%': 'modulo',
};
const NUMBERS = 'zero one two three four five six seven eight nine ten'.split(' ');

/** Why a change is made does not make it another change. */
const MOTIVE =
  /[,;]? (?:so that|so it|so the|because|since|in order to|hoping|in case|to (?:fix|avoid|see|prevent|stop))\b.*/is;
/** An identifier, path, number or flag. */
const SPECIFIC = /[a-z][A-Z]|\w[_./]\w|\d|^--?\w|^`|\(\)/;

/** A flag, path or identifier, whole. */
const NAME = /(?<![\w-])--?[a-z][\w-]*|[\w-]+(?:[./][a-z_][\w-]*)+|[a-z]\w*(?:[A-Z_]|-[a-z])[\w-]*/g;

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

function meaning(text: string): Set<string> {
  const tokens = text.split(' ').flatMap((token) => {
    const named = SPECIFIC.test(token);
    return terms(SYMBOLS[token] ?? token).filter((term) => named || !FILLER.has(term));
  });
  return new Set(tokens.map((term) => CANONICAL.get(term) ?? term));
}

function readChange(tried: string): Change {
  const text = UNITS.reduce((rest, [unit, name]) => rest.replace(unit, name), tried.replace(MOTIVE, ''))
    .replace(/\s+/g, ' ')
    .replace(/\b[a-z]+\b/gi, (word) => String(NUMBERS.includes(word) ? NUMBERS.indexOf(word) : word))
    .replace(/ -(?=\d)/g, ' minus ')
    .replace(/\bturn(?:ed|ing)? on\b/gi, 'enable')
    .replace(/\broll(?:ed|ing)? back\b/gi, 'revert')
    .replace(/\bprior to\b/gi, 'before')
    .replace(/\brm -\w+/g, 'rm')
    .replace(/\bre-(?=\w)/gi, 're')
    .replace(/^(.*?)(\S+) (?:instead of|rather than|in place of) (.+)$/i, '$1 replace $3 with $2');
  const specifics = meaning(
    text
      .split(' ')
      .filter((token) => SPECIFIC.test(token))
      .join(' '),
  );
  const order = orderIn(text);
  const all = meaning(order ? text.replace(/\b(?:before|after)\b/gi, '') : text);
  const values = [...text.toLowerCase().matchAll(/(\w+)(?: to | ?= ?|: )(\d[\d.]*\b)/g)];
  return {
    terms: all,
    specifics,
    order,
    names: (text.match(NAME) ?? []).map((name) => name.toLowerCase()),
    values: new Map(values.map(([, setting = '', value = '']) => [setting, value])),
    parts: text.split(/\b(?:and|with|plus|then)\b/i).length,
  };
}

function orderIn(text: string): Change['order'] {
  const [, later, earlier] = /^(.+) after (.+)$/i.exec(text) ?? [];
  if (later && earlier) return [meaning(earlier), meaning(later)];
  const [, first, second] =
    /^(.+) before (.+)$/i.exec(text) ??
    /\bfrom (.+) to (.+)$/i.exec(text) ??
    /\b(?:replac|swap|switch|chang|renam)\w* (.+) (?:with|for|by|to) (.+)$/i.exec(text) ??
    [];
  return first && second ? [meaning(first), meaning(second)] : undefined;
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

/** Terms that turn a change into its opposite. */
const TURNING = new Set(terms('not remove revert disable'));
/** Verbs that a named value makes needless: "raise it to 30" and "set it to 30" are one change. */
const IMPLIED_BY_VALUE = new Set(terms('increase decrease upgrade downgrade replace pin'));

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

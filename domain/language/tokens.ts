// The tokeniser of statements, rules and journal entries.
import { endingOf, stemOf } from './inflection.js';
import { GRAMMAR, synonymOf } from './vocabulary.js';

export interface Token {
  /** A part from `GRAMMAR`; or `word`, `number` or `quantity` (a number with its unit). */
  part: string;
  /** As written, in lower case. */
  word: string;
  /** Equal for a word's inflections and listed synonyms, and for equal quantities. */
  id: string;
  ending?: 'ing' | 'ed';
  /** It is code or a quotation, and matches only as it is spelled. */
  literal?: boolean;
  /** As written, where case tells two names apart: in code and identifiers. */
  spelling?: string;
  /** What its statement is about, when that applies, or what it claims. `withRoles` sets it. */
  role?: 'subject' | 'condition' | 'claim';
}

export const is = (token: Token | undefined, ...parts: string[]): boolean =>
  parts.includes(token?.part ?? '');
export const isContent = (token: Token | undefined): boolean => is(token, 'word', 'number', 'quantity');

/** Cuts before each token that plays one of `parts`. */
export function splitBefore(tokens: Token[], ...parts: string[]): Token[][] {
  const starts = [...tokens.keys()].filter((i) => i === 0 || is(tokens[i], ...parts));
  return starts.map((start, i) => tokens.slice(start, starts[i + 1]));
}

const LONGEST_PHRASE = 4;

/** Flags, paths and identifiers whole; then operators; then any other mark. */
const PIECE =
  /(?<=\p{L})'s\b|(?:--?|[.~/$@#*]{1,8})?[\p{L}\p{M}\p{N}_](?:[\p{L}\p{M}\p{N}_]|[-./:@=*\\]{1,8}(?=[\p{L}\p{N}_]))*(?:\+\+|[#%]|\/\*+|\(\))?|[\p{S}!&*/-]+|\?\?|\(\)|\S/gu;
const QUOTATION = /`[^`]*`|["“]([^"“”`]{1,200})["”]|(?<![\p{L}\p{N}])['‘]([^'‘’`]{1,200})['’](?!\p{L})/gu;
/** In prose these say nothing. */
const SILENT = /^[():"“”'–—]$/;

/** Words that only ask for attention. */
const PREAMBLE =
  /^\W{0,4}(?:(?:note|important|remember|reminder|tip|lesson)\W{0,2}:|(?:note|remember) that )/i;

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const UNITS: [RegExp, number, string][] = [
  [/^(?:ms|milliseconds?)$/, 1, 'ms'],
  [/^(?:s|secs?|seconds?)$/, 1_000, 'ms'],
  [/^(?:mins?|minutes?)$/, 60_000, 'ms'],
  [/^(?:h|hrs?|hours?)$/, 3_600_000, 'ms'],
  [/^(?:d|days?)$/, 86_400_000, 'ms'],
  [/^weeks?$/, 604_800_000, 'ms'],
  [/^(?:%|percent)$/, 1, '%'],
  [/^(?:kb|kilobytes?)$/, 1, 'kb'],
  [/^(?:mb|megabytes?)$/, 1, 'mb'],
  [/^(?:gb|gigabytes?)$/, 1, 'gb'],
  [/^(?:x|times?)$/, 1, 'x'],
];

export function tokensOf(text: string): Token[] {
  const pieces = text
    .normalize('NFKC')
    .replace(PREAMBLE, '')
    .replace(/`+/g, '`')
    .replace(QUOTATION, (code, double, single) => ((double ?? single) ? `\`${double ?? single}\`` : code))
    .split('`')
    .flatMap((span, i) => (i % 2 === 1 ? codeIn(span) : proseIn(span)));
  const tokens: Token[] = [];
  for (let at = 0; at < pieces.length; ) {
    const [token, length] = tokenAt(pieces.slice(at, at + LONGEST_PHRASE));
    tokens.push(token);
    at += length;
  }
  return tokens;
}

type Piece = Pick<Token, 'word' | 'literal' | 'spelling'>;

/** Case tells only short flags apart: `-d` is not `-D`. */
const folded = (word: string): string => (/^-\w{1,3}$/.test(word) ? word : word.toLowerCase());

function codeIn(span: string): Piece[] {
  return (span.match(PIECE) ?? []).map((word) => ({ word: folded(word), literal: true, spelling: word }));
}

function proseIn(span: string): Piece[] {
  const written = span
    .replace(/[‘’]/g, "'")
    .replace(/\*\*|^ {0,8}[-*>#]{1,6} |!{1,8}(?=\s|$)/gm, ' ')
    .replace(/\b(?:can't|cannot)\b/gi, 'can not')
    .replace(/\bwon't\b/gi, 'will not')
    .replace(/n't\b/gi, ' not')
    .replace(/(?<=\b(?:it|that|there))'s\b|'re\b/gi, ' is')
    .replace(/(?<=s)'(?= )/g, "'s")
    .replace(/(?<=\d),(?=\d{3}\b)/g, '')
    .replace(/(\d)-(?=[a-z]{3})/gi, '$1 ')
    .replace(/[。\n]/g, ' . ')
    .match(PIECE);
  return (written ?? [])
    .filter((word) => !SILENT.test(word))
    .map((word, i, all) => ({
      word: folded(word),
      // "Plan A" has a name where "a plan" has an article.
      literal: word === 'A' && i > 0 && all[i - 1] !== '.' && span !== span.toUpperCase(),
      spelling: /[a-z][A-Z]/.test(word) ? word : undefined,
    }));
}

/** The token that `pieces` open with, and how many of them it takes. */
function tokenAt(pieces: Piece[]): [Token, number] {
  const [first = { word: '' }, second] = pieces;
  const number = numberIn(first.word, second?.word);
  if (number) return [{ word: first.word, ...number.token }, number.length];

  const ending = endingOf(first.word);
  for (let length = pieces.length; length > 0; length--) {
    const phrase = pieces.slice(0, length);
    if (length > 1 && phrase.some(({ literal }) => literal)) continue;
    const word = phrase.map((piece) => piece.word).join(' ');
    const part = first.literal ? undefined : GRAMMAR.get(word);
    if (part) return [{ part, word, id: part }, length];
    const id = synonymOf(word);
    if (id) return [{ ...first, part: 'word', word, id, ending }, length];
  }
  const id = /^[a-z]+$/.test(first.word) ? stemOf(first.word) : first.word;
  return [{ ...first, part: 'word', id, ending }, 1];
}

function numberIn(
  word: string,
  next = '',
): { token: Pick<Token, 'part' | 'id'>; length: number } | undefined {
  const spelled = NUMBER_WORDS.includes(word) ? String(NUMBER_WORDS.indexOf(word)) : word;
  const [, digits, suffix] = /^v?(-?\d+(?:[.:]\d+)*)([a-z]{0,7}|%)$/.exec(spelled) ?? [];
  if (digits === undefined) return undefined;
  const [, scale, unit] = UNITS.find(([name]) => name.test(suffix || next)) ?? [];
  if (scale === undefined || Number.isNaN(Number(digits)))
    return { token: { part: 'number', id: digits + suffix }, length: 1 };
  return { token: { part: 'quantity', id: `${Number(digits) * scale}${unit}` }, length: suffix ? 1 : 2 };
}

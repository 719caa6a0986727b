// Frozen: see index.ts.
import { GRAMMAR, isParticiple, stemOf, synonymOf } from './words.js';

export interface Token {
  /** A part from `GRAMMAR`; or `word`, `number` or `quantity` (a number with its unit). */
  part: string;
  /** As written, in lower case. */
  word: string;
  /** Equal for a word's inflections and listed synonyms, and for equal quantities. */
  id: string;
  /** Code matches only as it is spelled. A name has no synonyms in a dictionary. */
  form: 'code' | 'name' | 'plain';
  /** As written, where case tells two names apart: in code and identifiers. */
  spelling?: string;
}

const LONGEST_PHRASE = 4;

/** Flags, paths and identifiers whole; then operators and symbols; then the marks that end a clause. */
const PIECE =
  /(?:--?|[.~/$@#*]{1,8})?[\p{L}\p{M}\p{N}_](?:[\p{L}\p{M}\p{N}_]|[-./:@=*\\]{1,8}(?=[\p{L}\p{N}_]))*(?:\+\+|[#%]|\/\*+)?|[\p{S}!&*/-]+|[.,;?。\n]/gu;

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
    .split(/`+/)
    .flatMap((span, i) => (i % 2 === 1 ? codeIn(span) : proseIn(span, i === 0)));
  const tokens: Token[] = [];
  for (let at = 0; at < pieces.length; ) {
    const [token, length] = tokenAt(pieces.slice(at, at + LONGEST_PHRASE));
    tokens.push(token);
    at += length;
  }
  return tokens;
}

type Piece = Pick<Token, 'word' | 'form' | 'spelling'>;

/** Case tells only short flags apart: `-d` is not `-D`. */
const folded = (word: string): string => (/^-\w{1,3}$/.test(word) ? word : word.toLowerCase());

function codeIn(span: string): Piece[] {
  return (span.match(PIECE) ?? []).map((word) => ({ word: folded(word), form: 'code', spelling: word }));
}

function proseIn(span: string, opens: boolean): Piece[] {
  const written =
    span
      .replace(/[‘’]/g, "'")
      .replace(/\*\*|^ {0,8}[-*>#]{1,6} |!{1,8}(?=\s|$)/gm, ' ')
      .replace(/\b(?:can't|cannot)\b/gi, 'can not')
      .replace(/\bwon't\b|n't\b/gi, ' not')
      .replace(/\b(it|that|there)'s\b/gi, '$1 is')
      .replace(/(?<=\p{L})'s\b/gu, '')
      .replace(/(?<=\d),(?=\d{3}\b)/g, '')
      .replace(/(\d)-(?=[a-z]{3})/gi, '$1 ')
      .replace(/[。\n]/g, ' . ')
      .match(PIECE) ?? [];
  const shouted = span === span.toUpperCase();
  return written.map((word, i) => {
    const first = i === 0 ? opens : written[i - 1] === '.';
    const named = !first && !shouted && /^\p{Lu}/u.test(word) && word !== 'I';
    const spelling = /^[a-z]+[A-Z]/.test(word) ? word : undefined;
    return { word: folded(word), form: named ? 'name' : 'plain', spelling };
  });
}

/** The token that `pieces` open with, and how many of them it takes. */
function tokenAt(pieces: Piece[]): [Token, number] {
  const [first = { word: '', form: 'plain' }, second] = pieces;
  const number = numberIn(first.word, second?.word);
  if (number) return [{ ...first, form: 'plain', ...number.token }, number.length];

  for (let length = pieces.length; length > 0; length--) {
    const phrase = pieces.slice(0, length);
    if (length > 1 && phrase.some(({ form }) => form === 'code')) continue;
    const words = phrase.map(({ word }) => word);
    const word = words.join(' ');
    // "Plan A" has a name where "a plan" has an article.
    const literal = first.form === 'code' || (first.form === 'name' && word.length === 1);
    const part = literal ? undefined : GRAMMAR.get(word);
    if (part) return [{ part, word, id: part, form: 'plain' }, length];
    const id = synonymOf(words);
    if (id) return [{ part: 'word', word, id, form: first.form }, length];
  }
  const id = /^[a-z]+$/.test(first.word) ? stemOf(first.word) : first.word;
  return [{ ...first, part: 'word', id }, 1];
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

const mark = (part: string): Token => ({ part, word: part, id: part, form: 'plain' });
const is = (token: Token | undefined, ...parts: string[]): boolean => parts.includes(token?.part ?? '');
const isComma = (token: Token): boolean => token.word === ',';

/** Puts each sentence in one order, so that what order is left carries meaning. */
export function inPlainOrder(tokens: Token[]): Token[] {
  const sentences: Token[][] = [[]];
  for (const token of tokens) {
    if (is(token, 'stop')) sentences.push([]);
    else sentences.at(-1)?.push(token);
  }
  return sentences
    .filter((sentence) => sentence.length > 0)
    .map((sentence) => inTimeOrder(inActiveVoice(mainClauseFirst(sentence))))
    .flatMap((sentence, i) => (i === 0 ? sentence : [mark('stop'), ...sentence]));
}

/** "Before tests, migrate" becomes "migrate before tests". */
function mainClauseFirst(sentence: Token[]): Token[] {
  const [first] = sentence;
  const fronted =
    is(first, 'before', 'after', 'if', 'unless', 'because', 'in', 'for', 'to', 'without') ||
    first?.word === 'with';
  const end = sentence.findIndex((token) => isComma(token) || is(token, 'then'));
  if (!fronted || end < 0) return sentence;
  const main = sentence.slice(is(sentence[end + 1], 'then') ? end + 2 : end + 1);
  return [...main, ...sentence.slice(0, end)];
}

/** "Jobs are retried by the worker" becomes "the worker retried jobs". */
function inActiveVoice(sentence: Token[]): Token[] {
  const by = sentence.findIndex((token) => is(token, 'by'));
  const be = sentence.findLastIndex(
    (token, i) => i < by && (is(token, 'be') || token.word.endsWith(' been')),
  );
  const verb = sentence.findIndex(({ word }, i) => be >= 0 && i > be && i < by && isParticiple(word));
  if (verb < 0 || is(sentence[be - 1], 'that', 'and')) return sentence;
  const start =
    sentence.findLastIndex((token, i) => i < be && !is(token, 'filler', 'not', 'never', 'can')) + 1;
  const next = sentence.findIndex(
    (token, i) =>
      i > by && is(token, 'in', 'with', 'to', 'for', 'before', 'after', 'if', 'unless', 'because'),
  );
  const end = next < 0 ? sentence.length : next;
  return [
    ...sentence.slice(by + 1, end),
    mark('filler'),
    ...sentence.slice(start, verb + 1).filter((token) => !is(token, 'be')),
    mark('filler'),
    ...sentence.slice(0, start),
    ...sentence.slice(verb + 1, by),
    ...sentence.slice(end),
  ];
}

/** "Test after linting" and "lint, then test" become "lint before test". */
function inTimeOrder(sentence: Token[]): Token[] {
  if (sentence.some((token) => is(token, 'then'))) {
    return sentence
      .filter((token, i) => token.word !== 'first' && !(isComma(token) && is(sentence[i + 1], 'then')))
      .map((token) => (is(token, 'then') ? mark('before') : token));
  }
  const after = sentence.findIndex((token) => is(token, 'after'));
  // "Never deploy after 5" and "expires after 30 days" order no two events.
  const events = !sentence.some((token) => is(token, 'not', 'never', 'no', 'number', 'quantity'));
  if (after <= 0 || !events) return sentence;
  return [...sentence.slice(after + 1), mark('before'), ...sentence.slice(0, after)];
}

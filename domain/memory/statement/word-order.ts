import { isParticiple } from './inflection.js';
import type { Token } from './tokens.js';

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

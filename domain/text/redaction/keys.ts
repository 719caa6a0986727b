import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { isIdName } from './names.js';
import { isBase64, isHex, isRandom, readsAsWords } from './randomness.js';
import { endOf, matchesOf, type Span, spanOf } from './spans.js';

/** The rule set takes only a whole key, and output is often cut in the middle of one. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{1,40}-----|$)/g;

/**
 * A run of the characters that keys are made of, long enough to be one. It may start after an escape, as in JSON
 * (`\n`, `\u001b[1m`) and in a URL (`%20`).
 */
const LONG_WORD = new RegExp(`${String.raw`[\w.+/:-]`.repeat(16)}+={0,2}`, 'g'); // Twice as quick as {16,}
const ESCAPE = /^(?:\\[nrt]|%[\dA-F]{2}|[[;]\d{1,3}m)/;
const LONG_RUN = new RegExp(`${String.raw`[A-Za-z\d]`.repeat(9)}+`, 'g');

/** Every key has a run of letters and digits that is no plain word. Most paths and names have none. */
function mayHoldKey(word: string): boolean {
  return word.match(LONG_RUN)?.some((run) => /\d/.test(run) || !readsAsWords(run)) ?? false;
}

/** Patterns see a long word in windows of this length, half over each other. So none can take more than linear time. */
const WINDOW = 2_000;

/** Keys that the rule set does not know. */
const OTHER_SHAPES = new RegExp(
  `(?<![A-Za-z\\d])(?:${[
    String.raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, // JWT
    String.raw`AIza[\w-]{30,}`, // Google
    String.raw`(?:ll[st]_|pypi-|whsec_|dop_v1_|sk-|[sr]k_(?:live|test)_)(?=[\w-]{0,40}[A-Za-z\d]{16})[\w-]+`,
  ].join('|')})`,
  'g',
);

function knownKeys(word: string): Span[] {
  if (isHex(word)) return [];
  const spans: Span[] = [];
  for (let start = 0; start === 0 || start + WINDOW / 2 < word.length; start += WINDOW / 2) {
    const window = word.slice(start, start + WINDOW);
    for (const [from, to] of [...vendorKeys(window), ...matchesOf(OTHER_SHAPES, window).map(spanOf)])
      spans.push([start + from, to === WINDOW ? word.length : start + to]);
  }
  return spans;
}

/** The ids that models' APIs give to calls and messages, and the labels of hashes. */
const ID_PREFIX = /^(?:(?:srv)?toolu|call|msg|req|resp|chatcmpl|fc|rs|h1|sha\d{1,3}|md5)[_:-]/;
const NAME_BEFORE = /(?<![\w-])([\w-]+)\\?["']? ?[:= ] ?\\?["']?$/;
const VARIABLE_OR_FLAG = /(?:[A-Z][A-Z\d_]+=|--[a-z-]+[= ])\\?["']?$/;
const COMMIT_OR_UUID = /^(?:.{40}|.{0,31}|.*-.*)$/;

/** Random text that stands alone is taken for a key from this length. In a path, it is more often a name. */
const SHORTEST_KEY = { alone: 20, inPath: 32 };

const HASH_OR_UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,}/gi;

/** Random text in one case is more often an id, and so is a name made around a hash. */
function isKey(name: string): boolean {
  const rest = name.replace(HASH_OR_UUID, '');
  return /[a-z]/.test(rest) && /[A-Z]/.test(rest) && !ID_PREFIX.test(name) && isRandom(rest);
}

/** Keys of no known shape, by their entropy. `before` is the text that leads up to the word. */
function randomKeys(word: string, before: string): Span[] {
  if (ID_PREFIX.test(word) || isIdName(NAME_BEFORE.exec(before)?.[1] ?? '')) return [];
  const whole: Span[] = [[0, word.length]];
  if (isHex(word)) return VARIABLE_OR_FLAG.test(before) && !COMMIT_OR_UUID.test(word) ? whole : [];
  if (VARIABLE_OR_FLAG.test(before) && (isBase64(word) || (/^[A-Za-z\d]+$/.test(word) && isRandom(word))))
    return whole;
  return matchesOf(/[\w+/][\w+/-]{19,}={0,2}/g, word).flatMap(({ 0: part, index }): Span[] => {
    if (isBase64(part) && (part === word || part.length >= SHORTEST_KEY.inPath))
      return [[index, index + part.length]];
    const shortest = word.includes('/') ? SHORTEST_KEY.inPath : SHORTEST_KEY.alone;
    return matchesOf(/[^/]+/g, part)
      .filter(([name]) => name.length >= shortest && isKey(name))
      .map((name) => [index + name.index, index + endOf(name)]);
  });
}

/** The words of `text` that may hold a key, and where each starts. */
function candidates(text: string): { word: string; start: number }[] {
  return matchesOf(LONG_WORD, text).flatMap((match) => {
    if (!mayHoldKey(match[0])) return [];
    const escaped = ESCAPE.exec(text.slice(Math.max(match.index - 1, 0), match.index + 4))?.[0];
    const skipped = escaped ? escaped.length - 1 : 0;
    return [{ word: match[0].slice(skipped), start: match.index + skipped }];
  });
}

/** The credentials that their shape or their randomness gives away. */
export function keysIn(text: string): Span[] {
  const keys = candidates(text).flatMap(({ word, start }) => {
    const before = text.slice(Math.max(start - 40, 0), start);
    return [...knownKeys(word), ...randomKeys(word, before)].map(
      ([from, to]): Span => [start + from, start + to],
    );
  });
  return [...keys, ...matchesOf(PRIVATE_KEY, text).map(spanOf)];
}

/** Whether an id or a name holds a key. Ids are often random, so only a known shape counts, and only with its random part. */
export function holdsKey(id: string): boolean {
  return candidates(id).some(({ word }) =>
    knownKeys(word).some((span) => /[A-Za-z\d]{20}/.test(word.slice(...span))),
  );
}

// Held at 12.0.0, the last release that supports Node 20.

/** What we use of a secretlint rule. Its engine is asynchronous, but the rules that read text are not. */
interface Rule {
  meta: { id: string };
  create(
    context: { report(finding: { range: Span }): void; createTranslator(): () => string },
    options: object,
  ): { file?(source: { content: string }): void };
}

/** One reads files of keys, and the other would let a comment in the text switch redaction off. */
const LEFT_OUT = ['@secretlint/secretlint-rule-gcp', '@secretlint/secretlint-rule-filter-comments'];
const RULES: Rule[] = rules.filter((rule: Rule) => !LEFT_OUT.includes(rule.meta.id));

/** AWS's rule passes over the ids of access keys unless it is asked. */
const OPTIONS = { enableIDScanRule: true };

/** The keys that secretlint's recommended rules know by their shape. */
function vendorKeys(content: string): Span[] {
  const spans: Span[] = [];
  const context = {
    report: ({ range }: { range: Span }) => spans.push(range),
    createTranslator: () => () => '',
  };
  for (const rule of RULES) rule.create(context, OPTIONS).file?.({ content });
  return spans;
}

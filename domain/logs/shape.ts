import { head } from '../text/clip.js';

/** Stands for a value in a template. */
export const WILDCARD = '<*>';

/** A message says what it is well before this. */
const READ_CHARACTERS = 1_000;

// While a shape is made, `¤` stands for a value: one Latin-1 character keeps the patterns readable and quick.
const NUMBER = /\b[a-fA-F]*\d\w*(?:[.-]+[a-f]*\d\w*)*|\d\d\w*/g;

/** A message without its numbers. It is cheap, and messages with one outline have one shape. */
export function outlineOf(message: string): string {
  return head(message, READ_CHARACTERS).replace(NUMBER, '0');
}

/** Scripts that are written without spaces are left out, so that a number in them masks only itself. */
const WORD = /[\w\u00c0-\u052f/\\~$%@#+*-](?:[\w\u00c0-\u052f/\\~$%@#+*.?&-]*[\w\u00c0-\u052f/\\*])?/g;
const MAYBE_VALUE = /[\d/\\.]|^(?:[a-f]{8,}|\*{3,}|null|nil|undefined|localhost)$/i;
const PATH = /^[~.]*[/\\].|[/\\].*[/\\.]/;
const HOST_OR_FILE = /^[\w@-]+(?:\.[a-z_][a-z_-]*)+$/;
/** A lone digit inside a name is spelling, as in `log4j` and `oauth2_callback`. */
const SPELLED_WITH_DIGIT = /^(?:[a-z_.]{2,}[1-9])+_?[a-z][a-z_.]*$/i;

function isValue(word: string, next: string | undefined): boolean {
  if (!MAYBE_VALUE.test(word)) return false;
  if (PATH.test(word)) return true;
  if (/\d/.test(word)) return !SPELLED_WITH_DIGIT.test(word);
  if (word.includes('.')) return next !== '(' && HOST_OR_FILE.test(word);
  return !/[/\\]/.test(word);
}

/** Words that say how something went. Lines that differ in one are different events. */
const OUTCOME =
  /^(?:true|false|yes|no|not|on|off|up|down|ok|success(?:ful)?|fail(?:ure)?|error|timeout|start|stop|begin|end|open|close|\p{L}{2,}ed|\p{L}{3,}ing)$/iu;

export const isOutcome = (word: string): boolean => OUTCOME.test(word);

const CALENDAR =
  '(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|UTC|GMT|[A-Z]{1,2}[SD]T|[AP]M)';
const UNIT =
  '(?:[kKMGTP]i?[Bb]|B|bytes?|[nuµm]?s|(?:nano|micro|milli)?sec(?:ond)?s?|min(?:ute)?s?|hours?|days?)';

/** Values that hold punctuation, and so must go before words are told apart. */
const COMPOUND_VALUES = [
  /\b[a-z][a-z\d+.]{1,20}:\/\/[^\s"'<>)\]]*[^\s"'<>)\].,;:]/g, // a URL
  /(?<![\w:])(?:[\da-f]{1,4}::?){2,}[\da-f]{1,4}\b/gi, // an IPv6 or hardware address
  /\?(?<=\w\?)[\w.%-]+=[^\s"')\]]*/g, // a query
  /\b[A-Z]:(?=\\)|\.\.?(?=\/)/g, // where a path starts
  /\b[a-z]+(?:\.[\w$]+){2,}(?=:\d)/g, // a place in the code
  /(?<==)(?<!(?:msg|message|err|error|reason|event)=)(?:"[^"]*"|'[^']*')/g,
  /\[(?:redacted|email)\]|<\*>/g,
];

/** Words that are values because of where they stand. */
const NAMED_VALUE =
  /(?<=\w= ?|\b(?:[Uu]ser|[Hh]ost)(?:name)?(?:: ?| (?!(?:for|from|to|by|of|in|at|as|with) )))(?<!(?:msg|message|err|error|reason|event|method)= ?)[\p{L}_][\p{L}\d_.@-]*(?![\p{L}\d_.@=(-])/gu;

/** A value of several parts is one value, so that its length does not matter. */
const JOINS: [RegExp, string][] = [
  [new RegExp(`\\b(?:${CALENDAR},? )+(?=¤)|(?<=¤) ${CALENDAR}\\b`, 'g'), ''],
  [new RegExp(`¤ ?${UNIT}\\b(?![=(])`, 'g'), '¤'],
  [/(?<=\w=)(?=$|[,;]| [\w.]+=)/g, '¤'],
  [/\b[a-z]+-\[[¤ ,\\]+\]/g, '¤'], // a range of hosts
  [/(?<= )[<>~]¤(?!>)/g, '¤'],
  [/¤(?:[ ,:;|/.=*+-]*¤)+/g, '¤'],
  [/¤ ?(?:\([¤ -]*\)|\[[¤ -]*\])/g, '¤'],
  [/¤(?:[ ,:]*¤)+/g, '¤'],
];

/** An outline with every value that its form or place gives away masked: ids, amounts, times, paths, hosts, users. */
export function shapeOf(outline: string): string {
  const masked = COMPOUND_VALUES.reduce((text, value) => text.replace(value, '¤'), outline)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(WORD, (word, at: number, text: string) => (isValue(word, text[at + word.length]) ? '¤' : word))
    .replace(NAMED_VALUE, (word) => (isOutcome(word) ? word : '¤'));
  return JOINS.reduce((text, [parts, whole]) => text.replace(parts, whole), masked)
    .trim()
    .replaceAll('¤', WILDCARD);
}

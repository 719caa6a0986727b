import { isBase64 } from './randomness.js';
import { matchAt, type Span } from './spans.js';

/** A value as it is written in a command, a program or a file of settings. */
export interface Value {
  /** Without its quotes. */
  text: string;
  quoted: boolean;
  span: Span;
}

/** A value is judged by this much of its start, so that a long one is not read again for each name inside it. */
export const JUDGED_CHARACTERS = 200;

/** A quote may have a prefix (`b'…'`, `$'…'`), be tripled, or be escaped within JSON. */
const OPENING_QUOTE = /(?:[bruENL@$](?=\\?["']))?(?:"""|'''|\\{0,3}["']|[`“‘「«])/y;
const CLOSING_QUOTES: Record<string, RegExp> = {
  '"': /(?<!\\)"|(?<=\\\\)"|\n/,
  "'": /(?<![\\'])'(?!')|^'|\n/,
  '\\"': /\\+"|\n/,
  "\\'": /\\+'|\n/,
  '`': /`|\n/,
};
const OTHER_CLOSING_QUOTE = /[”’」»\n]/;

/** `;`, `&` and `,` may be part of a password. They end it before a space or the next setting. */
const BARE_END = /[\s"'`，。；、）]|\\+(?:[nrt"'\s]|$)|<\/|\]\(|&&|[;&,](?:[\s"'`]|$|[\w .-]{1,30}[=:])/;

function read(text: string, index: number, limit: number): Value {
  const opening = matchAt(OPENING_QUOTE, text, index) ?? '';
  const start = index + opening.length;
  const rest = text.slice(start, start + limit);
  const quote = opening.replace(/^[^\\]*(?=.)|\\+(?=\\)/g, '');
  const end = rest.search(opening ? (CLOSING_QUOTES[quote] ?? OTHER_CLOSING_QUOTE) : BARE_END);
  const whole = end < 0 ? rest : rest.slice(0, end);
  const value = opening ? whole : withoutClosers(whole);
  return { text: value, quoted: opening !== '', span: [start, start + value.length] };
}

/** Without the brackets and the full stop that belong to the text around it. */
function withoutClosers(value: string): string {
  let end = value.length;
  while (end > 0 && ')]}.:'.includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

/** Where the value at `index` stands, if it is written out and `isSecret` says so. */
export function secretAt(text: string, index: number, isSecret: (value: Value) => boolean): Span | undefined {
  const value = read(text, index, JUDGED_CHARACTERS);
  if (!isLiteral(value) || !isSecret(value)) return undefined;
  return read(text, index, text.length).span;
}

/** `$NAME`, `${NAME}`, `$(…)`, `%NAME%`, `%s`, `{{ name }}`, `<name>`, and our own marks. */
const REFERENCE =
  /^(?:\\?\$(?:[{(]|\d$|env:|[A-Z_][A-Z\d_]*(?!\w)|[A-Za-z_]+(?![\w$!@#]))|%(?:\w+%|\(|\w$)|#?\{(?:\{|[A-Za-z_.[\]()' ]*\}?$)|<[\w/|]|\[(?:redacted|email|phone|card|account|\.\.\.cut)|\[[\w -]*\]?$)/;
const NO_VALUE = /^(?:true|false|yes|no|on|off|none|null|nil|undefined|x{3,}|[01]|[^\p{L}\d]*)$/iu;
const PLACE = /^(?:(?:~|\.{0,2})\/[\w.@/-]*$|[A-Za-z]:\\|(?:https?|file|op):\/\/)/;
/** As after a package's name: `"jsonwebtoken": "^9.0.2"`. */
const VERSION = /^[\^~<>=v]{0,2}\d{1,4}\.\d{1,4}(?:\.[\dx]{1,4}(?:-[\w.]+)?)?$/;
/** What follows a quote that closes a string: `"password=" + typed`. */
const AFTER_A_STRING = /^(?:[\s,;)\]}]|\+ ?[\w.]+ ?(?:\+|\W*$)|\\n)/;

/** Whether it is the value itself, and neither says where to find it nor that there is none. */
export function isLiteral({ text, quoted }: Pick<Value, 'text' | 'quoted'>): boolean {
  if ([REFERENCE, NO_VALUE, VERSION].some((harmless) => harmless.test(text))) return false;
  if (quoted && AFTER_A_STRING.test(text)) return false;
  return !PLACE.test(text) || isBase64(text);
}

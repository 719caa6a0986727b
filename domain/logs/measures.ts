import { readInteger, WRITTEN_INTEGER, withPlainSpaces } from '../text/typed.js';
import { HOUR, MINUTE, SECOND } from '../time.js';
import type { Level } from './level.js';

export type Fields = Record<string, unknown>;

/** The first field whose name fits. Nested fields answer to their dotted names. */
export function fieldNamed(fields: Fields, name: RegExp, prefix = ''): unknown {
  for (const [key, value] of Object.entries(fields)) {
    const nested = typeof value === 'object' && value !== null;
    if (!nested && value !== null && name.test(prefix + key)) return value;
    const found = nested ? fieldNamed({ ...value }, name, `${prefix}${key}.`) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

const FAILURE_WORD =
  /(?<!\b(?:no|0|without) )(?:\b(?:errors?|fail(?:ed|ure|s|ing)?|fatal|panic|cannot|can't|could not|unable to|refused|denied|timed out|timeout|unreachable|out of memory|crash(?:ed)?|traceback)\b|exception\b|[a-z]error:)(?![=:] ?(?:0|null|nil|none|false)\b)/i;
const SERVER_ERROR = /(?:\bstatus(?:[ _]?code)?[=: ]+|HTTP\/[\d.]+"? )5\d\d\b/i;

/** The level decides. Only a line that has none is judged by its words. */
export function isFailure(level: Level | undefined, body: string, fields: Fields): boolean {
  const status = fieldNamed(fields, /(?:^|\.)(?:status(?:_?code)?|outcome)$/i);
  if (/^(?:5\d\d|error|fail(?:ed|ure))$/i.test(String(status)) || SERVER_ERROR.test(body)) return true;
  return level ? level !== 'debug' && level !== 'info' : FAILURE_WORD.test(body);
}

export const isRetry = (text: string): boolean =>
  /\bre-?(?:try|tries|trying|tried|connecting)\b|\bback(?:ing)?[ -]?off\b|\btry(?:ing)? again\b/i.test(text);

const UNITS: [RegExp, number][] = [
  [/^(?:ns|nano)/i, 1e-6],
  [/^(?:[uµ]s|micro)/i, 1e-3],
  [/^(?:ms|milli)/i, 1],
  [/^s/i, SECOND],
  [/^m/i, MINUTE],
  [/^h/i, HOUR],
];
const UNIT = '[nuµm]?s|(?:nano|micro|milli|m)?sec(?:ond)?s?|millis|min(?:ute)?s?|hours?';
const AMOUNT = String.raw`(\d+(?:\.\d+)?)`;
const DURATION_NAME = 'duration|elapsed|latency|took|(?:response|request)[_ ]?time';
const DURATION_FIELD = new RegExp(`(?:^|[._])(?:${DURATION_NAME})(?:[._]?(${UNIT}))?$`, 'i');
/** Best first. A bare `time` may be a time of day, so only a fraction or a unit makes it a duration. */
const DURATIONS = [
  String.raw`\b(?:${DURATION_NAME})(?:_?(?<named>${UNIT}))?"?[=: ]+${AMOUNT} ?(?<unit>${UNIT})?(?![\w:]|\.\d)`,
  String.raw`\b(?<named>)time[=: ]+(\d{1,4}\.\d+)(?<unit>)(?= |$)(?! (?:${UNIT})\b)`,
  String.raw`(?<named>)(?<![\w.]|\b(?:for|every|timeout|interval|ttl)[=: ]+)${AMOUNT} ?(?<unit>${UNIT})\b`,
].map((pattern) => new RegExp(pattern, 'i'));

/** How long the thing took, in milliseconds. With no unit, a fraction is seconds and a whole number milliseconds. */
export function durationOf(body: string, fields: Fields): number | undefined {
  for (const [name, value] of Object.entries(fields)) {
    const field = DURATION_FIELD.exec(name);
    const [, amount, unit] =
      (field && /^(\d+(?:\.\d+)?) ?(\p{L}*)$/u.exec(withPlainSpaces(String(value)))) ?? [];
    // A field's numbers must all be read alike, and JSON writes 2.0 as 2.
    if (amount) return inMilliseconds(amount, unit || field?.[1] || 'ms');
  }
  if (isRetry(body)) return undefined; // Its times are pauses.
  for (const pattern of DURATIONS) {
    const [, named, amount, unit] = pattern.exec(body) ?? [];
    if (amount) return inMilliseconds(amount, unit || named || (amount.includes('.') ? 's' : 'ms'));
  }
  return undefined;
}

function inMilliseconds(amount: string, unit: string): number | undefined {
  const ms = Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN);
  return Number.isFinite(ms) ? ms : undefined;
}

const TOKEN_COUNTS = ['total', 'input|prompt', 'output|completion'].map((part) => {
  const name = part === 'total' ? '(?:total_?)?tokens' : `(?:${part})_?tokens`;
  return {
    field: new RegExp(`(?:^|\\.)${name}$`, 'i'),
    text: new RegExp(`\\b${name}["']?[=:] ?["']?(${WRITTEN_INTEGER})`, 'i'),
  };
});

const COUNTED = new RegExp(String.raw`\b(?=[\d,_]{1,11} )(${WRITTEN_INTEGER}) tokens\b`);

/** Model tokens, under OpenTelemetry's names, OpenAI's or ours. */
export function tokensOf(body: string, fields: Fields): number | undefined {
  const [total, input, output] = TOKEN_COUNTS.map(({ field, text }) => {
    const count = readInteger(fieldNamed(fields, field) ?? text.exec(body)?.[1]) ?? 0;
    return Number.isSafeInteger(count) && count > 0 ? count : 0;
  });
  return total || (input ?? 0) + (output ?? 0) || readInteger(COUNTED.exec(body)?.[1]) || undefined;
}

import { withPlainSpaces } from '../text/typed.js';
import { DAY, MINUTE, SECOND } from '../time.js';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const NAMED_MONTH = `(?<month>${MONTHS.join('|')})`;
const WEEKDAY = '(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?';
const TIME = String.raw`(?<hour>\d\d?)[:.](?<minute>\d\d?)[:.](?<second>\d\d?)(?:[.,:](?<fraction>\d{1,9}))?(?: (?<half>[AP]M))?(?:Z| UTC| GMT| ?(?<offset>[+-]\d\d:?\d\d))?`;

/** The ways in which logs write a time. Where two fit, the first wins. */
const FORMATS = [
  String.raw`(?<year>\d{4})[-/.]?(?<month>\d\d)[-/.]?(?<day>\d\d)[T _-]${TIME}`,
  String.raw`(?<month>0?\d|1[0-2])/(?<day>\d\d?)/(?<year>\d{4}),? ${TIME}`,
  String.raw`(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4}),? ${TIME}`,
  String.raw`(?<year>\d\d)[-/](?<month>\d\d)[-/](?<day>\d\d) ${TIME}`,
  String.raw`${WEEKDAY}(?<day>\d\d?)[-/ ]${NAMED_MONTH}[-/ ](?<year>\d{4})[: ]${TIME}`,
  String.raw`${WEEKDAY}${NAMED_MONTH} (?<day>\d\d?),? (?<year>\d{4}) ${TIME}`,
  String.raw`${WEEKDAY}${NAMED_MONTH} +(?<day>\d\d?) ${TIME}(?: (?<year>(?:19|20)\d\d)\b)?`,
  String.raw`[IWEF]?(?<month>[01]\d)[-/.]?(?<day>[0-3]\d) ${TIME}`,
  String.raw`(?<=^\W*)(?<year>\d\d)(?<month>[01]\d)(?<day>[0-3]\d) (?<hour>[0-2]\d)(?<minute>[0-5]\d)(?<second>[0-5]\d)`,
  String.raw`(?<=^\W*)(?<epoch>[12]\d{9}(?:\d{3}|\.\d+)?)`,
];

const WHOLE = FORMATS.map((format) => new RegExp(`^${format}$`));
const ANY = new RegExp(
  String.raw`(?<=^|[\s[(|>])(?:${FORMATS.join('|').replace(/\(\?<\w+>/g, '(?:')}|\d\d:\d\d:\d\d(?!(?::[\da-fA-F]{2}){3})(?:[.,]\d+)?)(?![\w.])`,
);
/** Much cheaper than `ANY`, and true wherever that matches. */
const MAY_HOLD_TIME = /\d[:.]\d\d?[:.]\d|^\W*\d{6}/;

/** The first time in `text`, as it is written. */
export function findTimestamp(text: string): { stamp: string; index: number } | undefined {
  const match = MAY_HOLD_TIME.test(text) && ANY.exec(text);
  return match ? { stamp: match[0], index: match.index } : undefined;
}

/** A time with no zone is UTC, and one with no year is the latest that is not ahead of `now`. */
export function readTimestamp(given: unknown, now: Date): Date | undefined {
  if (typeof given === 'number') return fromEpoch(given);
  if (typeof given !== 'string') return undefined;
  const text = withPlainSpaces(given)
    .trim()
    .replace(/^\d{4}-\d\d-\d\d$/, '$&T00:00:00');
  if (/^\d{9,19}(?:\.\d+)?$/.test(text)) return fromEpoch(Number(text));
  for (const format of WHOLE) {
    const parts = format.exec(text)?.groups;
    if (!parts) continue;
    if (parts.year) return fromParts(parts, Number(parts.year.padStart(4, '20')));
    const thisYear = fromParts(parts, now.getUTCFullYear());
    const past = thisYear && thisYear.getTime() <= now.getTime() + DAY;
    return past ? thisYear : fromParts(parts, now.getUTCFullYear() - 1);
  }
  return undefined;
}

/** Seconds, or milli-, micro- or nanoseconds: only one of them gives a time in this era. */
function fromEpoch(value: number): Date | undefined {
  const ms = [value * SECOND, value, value / 1e3, value / 1e6].find((ms) => ms >= 1e11 && ms < 1e13);
  return ms === undefined ? undefined : new Date(Math.round(ms));
}

function fromParts(parts: Record<string, string | undefined>, year: number): Date | undefined {
  const { month = '', day, hour, minute, second, fraction = '0', half, offset = '+0000' } = parts;
  const monthIndex = MONTHS.includes(month) ? MONTHS.indexOf(month) : Number(month) - 1;
  const hours = half ? (Number(hour) % 12) + (half === 'PM' ? 12 : 0) : Number(hour);
  const local = new Date(Date.UTC(year, monthIndex, Number(day), hours, Number(minute), Number(second)));
  if (year < 1970 || local.getUTCMonth() !== monthIndex || local.getUTCHours() !== hours) return undefined;
  const ahead = (Number(offset.slice(1, 3)) * 60 + Number(offset.slice(-2))) * (offset[0] === '-' ? -1 : 1);
  return new Date(local.getTime() + Math.floor(Number(`0.${fraction}`) * SECOND + 1e-6) - ahead * MINUTE);
}

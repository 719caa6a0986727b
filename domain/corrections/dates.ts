// Hooks load this, so it imports no library.
import { anyPhrase, has } from './cues.js';

const LANGUAGES = 'en de fr es pt it nl sv da nb fi pl cs tr ru uk id vi hi ar zh zh-Hant ja ko'.split(' ');
const NEAR: [number, Intl.RelativeTimeFormatUnit][] = [
  [-1, 'day'],
  [0, 'day'],
  [1, 'day'],
  [2, 'day'],
  [0, 'week'],
  [1, 'week'],
  [0, 'month'],
  [1, 'month'],
];

const COUNTED_FROM_NOW =
  /\b(?:this|next|last|by|through|until|till) (?:mon|tues|wednes|thurs|fri|satur|sun)day\b|\b(?:in|for (?:another|the next)) (?:\d+|an?|two|three|a few|few) (?:hour|day|week|month)s?\b|[本这下]周/i;

function nearDatesIn(language: string): string[] {
  const format = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
  return NEAR.map(([count, unit]) => format.format(count, unit).replaceAll('’', "'"));
}

let relativeDates: RegExp | undefined;

/** "Tomorrow", "next week" and their like, which will mean another day when they are read again. */
export function hasRelativeDate(text: string): boolean {
  // French "hier" is yesterday, but German "hier" is here.
  relativeDates ??= anyPhrase(LANGUAGES.flatMap(nearDatesIn).filter((phrase) => !has('here', phrase)));
  return COUNTED_FROM_NOW.test(text) || relativeDates.test(text);
}

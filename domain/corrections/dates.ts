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

/** These change a day's ending with its case. */
const INFLECTING = ['fi', 'pl', 'cs', 'ru', 'uk'];

function weekdaysIn(language: string): string[] {
  const format = new Intl.DateTimeFormat(language, { weekday: 'long' });
  const names = [1, 2, 3, 4, 5, 6, 7].map((day) => format.format(new Date(2024, 0, day)));
  return INFLECTING.includes(language) ? names.map((name) => `${name.slice(0, -2)}\\S{1,4}`) : names;
}

let weekdays: RegExp | undefined;

/** It may mean the coming Friday or every Friday, which takes a reader to tell. */
export function namesWeekday(text: string): boolean {
  weekdays ??= anyPhrase([
    ...LANGUAGES.flatMap(weekdaysIn),
    '[周週][一二三四五六日末]',
    '[月火水木金土日]曜',
  ]);
  return weekdays.test(text);
}

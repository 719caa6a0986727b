// Lessons and tombstones are filed under what this file makes of a message, since 0.1.0. Changing the result for a
// message would bring forgotten lessons back.

import { words } from '../language/terms.js';
import { oneLine } from '../text/clip.js';
import { EXCEPTION, LABELLED } from './formats.js';

export const NAME_MARK = '<name>';

/** Numbers that say which error this is, not which occurrence: a service's port, a status, an error code. */
const MEANINGFUL =
  /^(?:(?:E|TS|CS|MSB|NETSDK|P|ORA-)\d{3,5}|(?:utf|sha|python|sqlite|base|x|s|ipv|http|int|float)-?\d{1,3})$/i;
const MEANINGFUL_AFTER =
  /(?:\b(?:port|status(?: code)?|HTTP(?:\/[\d.]+)?|errno|error):? |(?:localhost|<address>):|^)$/i;

/** Masks what differs between occurrences of one error: ids, amounts, dates, addresses and the call's arguments. */
export function maskValues(message: string, argumentValues: string[]): string {
  const own = argumentValues.filter((value) => value.length > 2 && !/\d/.test(value) && /[^a-z]/.test(value));
  return own
    .reduce((rest, value) => replaceWord(rest, value, NAME_MARK), message)
    .replace(/\bhttps?:\/\/[^\s'"]+/g, '<url>')
    .replace(/(?<![\w.])(?:[A-Z]:\\|~?\/)[\w.@-]+(?:[\\/][\w.@-]+)+/g, '<path>')
    .replace(/\b\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]+Z?)?/g, '<date>')
    .replace(/\b\d{1,3}(?:\.\d{1,3}){3}\b|::1\b/g, '<address>')
    .replace(/\w+(?:[.,-]\w+)*/g, (token, at: number, all: string) => {
      if (!/\d/.test(token) || MEANINGFUL.test(token)) return token;
      if (/^\d{2,4}$/.test(token) && MEANINGFUL_AFTER.test(all.slice(0, at))) return token;
      return /^[\d.,-]+[a-z]{0,2}$/i.test(token) ? '<n>' : '<id>';
    });
}

/** Replaces `word` where it is not part of a longer word. */
export function replaceWord(text: string, word: string, replacement: string): string {
  const escaped = word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return text.replace(new RegExp(`(?<![\\p{L}\\d_])${escaped}(?![\\p{L}\\d_])`, 'gu'), () => replacement);
}

/** Enough words to tell errors apart. Later ones tend to be details. */
const SIGNATURE_WORDS = 14;

/** The wording of a message's first sentence, without the names in it. */
export function generalForm(message: string): string {
  const [sentence = ''] = message.split(/(?<=\w{2})\. (?=[A-Z])/);
  const wording = sentence
    .replace(/(?<!\w)(?:'[^']*'|"[^"]*"|`[^`]*`|‘[^’]*’)|<\w+>|\[\w+\]|\[.*\]|\{.*\}/g, ' ')
    .replace(/(?<=\w \w+): \S+$/, ' ')
    .replace(/\S*[^\s:][_/.]\w\S*/g, (name) => (/^ERR_/.test(name) ? name : ' '));
  const kept = words(wording);
  // A message that is all names, such as an error code, is its own signature.
  return (kept.length > 1 ? kept : words(sentence.replace(/<\w+>/g, ' ')))
    .slice(0, SIGNATURE_WORDS)
    .join(' ');
}

/** The line without who said it: `/bin/sh: 1: x: not found` is `x: not found`. */
export function messageIn(line: string): string {
  const text = oneLine(line).replace(/^\[?\d{4}-\d\d-\d\d[T ][\d:.,]+Z?\]? /, '');
  const [, qualified, bare, rest] = EXCEPTION.exec(text) ?? [];
  return (rest ? `${qualified ?? bare}${rest}` : text)
    .replace(
      /^(?:\S*\/\S+|(?:ba|z|da)?sh):(?: (?:line )?\d+:|\d+:)? (?=\S+ \S)(?!No such|Permission|not found|command not)/,
      '',
    )
    .replace(LABELLED, '')
    .replace(/^Failed to execute goal (?:\S+ \(\S+\) )?on project \S+: /, '');
}

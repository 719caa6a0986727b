import { FIX_LABEL } from '../memory/memory.js';
import { clip } from '../text/clip.js';
import { REDACTED } from '../text/redact.js';

/** No lesson is longer. */
export const LESSON_LENGTH = 500;

export const code = (text: string, limit = 160): string =>
  `\`${clip(text.replaceAll(REDACTED, '…'), limit).replaceAll('`', "'")}\``;

export const listed = (items: string[], type: Intl.ListFormatType = 'conjunction'): string =>
  new Intl.ListFormat('en-GB', { type }).format(items);

export const withFix = (problem: string, advice: string): string => `${problem}${FIX_LABEL}${advice}`;

/** The part of a lesson that says what to do. Of one in other words, that is all of it. */
export function adviceIn(text: string): string {
  const at = text.lastIndexOf(FIX_LABEL);
  return at < 0 ? text : text.slice(at + 1);
}

/** What stands between backticks. */
export const codeIn = (text: string): string[] =>
  [...text.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span);

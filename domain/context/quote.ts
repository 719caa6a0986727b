import type { Memory } from '../memory/memory.js';
import { oneLine } from '../text/clip.js';
import { CONTEXT_TAG } from '../text/injected.js';

/** Control characters, and those that reorder text or hide words in it. */
const UNSEEN = /[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;
const TAG_START = new RegExp(`<(?=[\\s\\p{Cf}]*(?:/|${CONTEXT_TAG}))`, 'giu');

/** Stored text stays on its line and cannot close a tag, so it cannot pose as a heading, a rule or the frame. */
export function inert(text: string): string {
  return oneLine(text.replace(UNSEEN, ' ')).replace(TAG_START, '‹');
}

export const quoted = (text: string): string => JSON.stringify(inert(text));

export const statementOf = ({ key, text }: Pick<Memory, 'key' | 'text'>): string =>
  key ? `${key}: ${text}` : text;

/** How far a memory can be relied on. */
export function marksOf({ status, contested }: Memory): string[] {
  return [status === 'trial' ? 'trial, unverified' : status, ...(contested ? ['contested'] : [])];
}

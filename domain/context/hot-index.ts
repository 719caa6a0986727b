import { z } from 'zod';
import { Memory } from '../memory/memory.js';
import { clip } from '../text/clip.js';
import { marksOf, quoted, statementOf } from './quote.js';

export const HOT_INDEX_TOKENS = 500;
/** It is an index: whoever needs more of an entry expands it. */
const ENTRY_CHARACTERS = 160;

export const HotChange = z.object({
  memoryId: z.string(),
  change: z.enum(['added', 'removed', 'moved']),
  why: z.string(),
});
export type HotChange = z.infer<typeof HotChange>;

export const HotEntry = z.object({ memory: Memory, why: z.string(), pinnedBy: z.string().nullable() });
export type HotEntry = z.infer<typeof HotEntry>;

export const HotIndex = z.object({
  text: z.string(),
  tokens: z.int().describe('An estimate that errs high'),
  entries: z.array(HotEntry),
  changes: z.array(HotChange).describe('Of the last curation that changed anything'),
  curatedAt: z.string().nullable(),
});
export type HotIndex = z.infer<typeof HotIndex>;

/** Tokenizers differ, so this counts generously: short pieces of words, and each mark and foreign character. */
export function estimateTokens(text: string): number {
  const pieces = text.match(/[A-Za-z\d]+|[^ ]/gu) ?? [];
  return pieces.reduce((sum, piece) => sum + tokensIn(piece), 0);
}

function tokensIn(piece: string): number {
  if (/^[A-Za-z][a-z]*$/.test(piece)) return Math.ceil(piece.length / 5);
  if (/^[A-Za-z\d]+$/.test(piece)) return Math.ceil(piece.length / 1.5);
  return (piece.codePointAt(0) ?? 0) < 0x800 ? 1 : 2 * piece.length;
}

function lineFor(memory: Memory): string {
  const words = memory.kind === 'procedure' ? memory.title : statementOf(memory);
  return `- ${memory.id} (${marksOf(memory).join(', ')}): ${quoted(clip(words, ENTRY_CHARACTERS))}\n`;
}

export const hotIndexText = (entries: { memory: Memory }[]): string =>
  entries.map(({ memory }) => lineFor(memory)).join('');

/** Those that fit, taken in order. */
export function withinHotIndex<T extends { memory: Memory }>(entries: T[]): T[] {
  let tokens = 0;
  return entries.filter(({ memory }) => {
    const more = estimateTokens(lineFor(memory));
    if (tokens + more >= HOT_INDEX_TOKENS) return false;
    tokens += more;
    return true;
  });
}

// Agents' formats change between versions, and hooks cannot afford to load a schema library.
// So their JSON is read leniently: what has the wrong shape counts as absent.
import type { Json } from '../../domain/text/redact.js';
import { readInteger } from '../../domain/text/typed.js';

export type Fields = { [name: string]: Json | undefined };

export const fieldsOf = (value: Json | undefined): Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};

export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export const stringOf = (value: Json | undefined): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

export const integerOf: (value: Json | undefined) => number | undefined = readInteger;

/** A message's content: a string, or blocks of which some are text. */
export function textOf(content: Json | undefined): string {
  if (typeof content === 'string') return content;
  return listOf(content)
    .flatMap((block) => stringOf(fieldsOf(block).text) ?? [])
    .join('\n');
}

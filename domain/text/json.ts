import { Refusal } from '../errors.js';
import { LIMITS } from '../limits.js';
import { storable } from './clip.js';
import type { Json } from './redact.js';

/** The object or array that `text` spells, if it is one. */
export function parseJson(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    const json: Json = JSON.parse(text);
    return storableJson(json);
  } catch {
    return undefined;
  }
}

/** Every value in `json` with the path to it, where `[]` stands for any place in an array. */
export function leaves(json: Json, path = ''): [path: string, value: string][] {
  if (typeof json !== 'object' || json === null) return [[path, String(json)]];
  if (Array.isArray(json)) return json.flatMap((item) => leaves(item, `${path}[]`));
  return Object.entries(json).flatMap(([name, item]) => leaves(item, path ? `${path}.${name}` : name));
}

/** A copy of parsed JSON that Postgres can store. */
export function storableJson(value: Json): Json;
export function storableJson(value: unknown, depth?: number): unknown;
export function storableJson(value: unknown, depth = 1): unknown {
  if (typeof value === 'string') return storable(value);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > LIMITS.jsonDepth) {
    throw new Refusal('INVALID', `JSON may be nested at most ${LIMITS.jsonDepth} deep.`);
  }
  if (Array.isArray(value)) return value.map((item) => storableJson(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([k, v]) => [storable(k), storableJson(v, depth + 1)]));
}

import { storableJson } from '../parse.js';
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

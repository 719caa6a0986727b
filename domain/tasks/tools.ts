import { z } from 'zod';
import { storableJson } from '../parse.js';
import type { Json } from '../text/redact.js';
import { words } from '../text/terms.js';

// Agents name their tools freely, so a tool's job is read from the words of its name.
const named =
  (pattern: RegExp) =>
  (tool: string): boolean =>
    pattern.test(words(tool).join(' '));

export const isShellTool = named(
  /\b(?:bash|sh|zsh|shell|powershell|terminal|cmd|command)\b|^(?:exec|execute|run)$/,
);
export const isThinkingTool = named(/\b(?:think|thinking|thought|reasoning|scratchpad|sequentialthinking)\b/);
export const isEditTool = named(
  /^(?:multi |notebook )?(?:edit|write)$|\b(?:edit|write|create) file\b|\b(?:patch|str replace)\b/,
);
export const isBrowsingTool = named(
  /^(?:read|view|open|grep|glob|ls|find)(?: files?)?$|\b(?:list dir|(?:file|grep|codebase) search)/,
);

/** The object or array that `text` spells, if it is one. */
export function parseJson(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return z.json().parse(storableJson(JSON.parse(text)));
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

// What OpenCode's events and its stored sessions share.
import { CLIPS } from '../../domain/limits.js';
import { clipMiddle } from '../../domain/text/clip.js';
import { type Fields, fieldsOf, integerOf, textOf } from './json.js';
import type { ToolResult } from './tool-result.js';

/** How a call went, from the `state` of its part. */
export function resultOf({ status, output, error, metadata }: Fields): ToolResult {
  const text = clipMiddle(textOf(error ?? output).replace(/^\(no output\)$/, ''), CLIPS.outputRead);
  if (status === 'error' && text !== 'Tool execution aborted') return { ok: false, output: text };
  // A command that was stopped, or ran out of time, has null for its exit code.
  const { exit } = fieldsOf(metadata);
  if (status !== 'completed' || exit === null) return { ok: null, output: text };
  return { ok: !exit, exitCode: integerOf(exit), output: text };
}

/** `opencode run` puts quotes around an argument that has a space in it. */
export const asTyped = (prompt: string): string =>
  /^"((?:[^"]|(?<=\\)")*)"$/.exec(prompt)?.[1]?.replaceAll('\\"', '"') ?? prompt;

import { isShellTool } from '../../domain/actions/tools.js';
import { CLIPS } from '../../domain/limits.js';
import { clipMiddle } from '../../domain/text/clip.js';
import { parsed } from '../../domain/text/parsed.js';
import type { Json } from '../../domain/text/redact.js';
import { fieldsOf, integerOf, stringOf, textOf } from './json.js';

export interface ToolResult {
  ok: boolean | null;
  exitCode?: number;
  output?: string;
}

/** How Claude Code and Codex head a command's output. */
const EXIT_HEADER =
  /^(?:(?:Chunk ID|Wall time): .*\n)*(?:Exit code:?|Process exited with code) (-?\d+)\b\n?(?:(?:(?:Wall time|Original token count|Total output lines): .*\n)*Output:\n?)?/;

/** Reads a tool's reply. `presumed` stands where the reply gives no exit code and marks no error. */
export function readResult(reply: Json | undefined, presumed: boolean | null): ToolResult {
  const fields = fieldsOf(typeof reply === 'string' && /^\s*\{/.test(reply) ? parsed(reply) : reply);
  const streams = [fields.stdout, fields.stderr, fields.output, fields.content].map(textOf).filter(Boolean);
  const text = streams.join('\n') || textOf(reply);
  const [header = '', stated] = EXIT_HEADER.exec(text) ?? [];
  const exitCode =
    integerOf(fields.exit_code ?? fields.exitCode ?? fieldsOf(fields.metadata).exit_code) ??
    (stated === undefined ? undefined : Number(stated));
  const marked = fields.isError === true || fields.is_error === true;
  const judged = exitCode === undefined || presumed === false ? presumed : exitCode === 0;
  const ok = fields.interrupted === true ? null : !marked && judged;
  return { ok, exitCode, output: clipMiddle(text.slice(header.length), CLIPS.outputRead) };
}

/** A command's output may show a failure that its exit code hides. Any other reply matters only as an error. */
export const worthSending = (tool: string, result: ToolResult): ToolResult =>
  result.ok === false || isShellTool(tool) ? result : { ...result, output: undefined };

/** Only the start of what an agent says is kept. */
export const saidOf = (text: string | undefined): string | undefined =>
  text?.trim() ? clipMiddle(text.trim(), CLIPS.description) : undefined;

/** Our own tools' replies are lessons, and must not come back as evidence. */
export const isOurTool = (tool: string): boolean =>
  /lessonloop|^(?:MCP:)?memory_(?:search|expand)$/i.test(tool);

/** A tool's arguments with each string cut to a size worth sending. */
export function clippedInput(input: Json | undefined, limit: number = CLIPS.outputRead, depth = 0): Json {
  if (typeof input === 'string') return clipMiddle(input, limit);
  if (typeof input !== 'object' || input === null) return input ?? {};
  if (depth === DEEPEST_ARGUMENT) return null;
  const inner = (item: Json): Json => (item === null ? null : clippedInput(item, limit, depth + 1));
  if (Array.isArray(input)) return input.slice(0, MOST_ARGUMENTS).map(inner);
  const entries = Object.entries(input).slice(0, MOST_ARGUMENTS);
  return Object.fromEntries(entries.map(([name, item]) => [name, inner(item)]));
}

const DEEPEST_ARGUMENT = 8;
const MOST_ARGUMENTS = 50;

/** The folder that a call's own arguments run it in. */
export function folderIn(input: Json | undefined): string | undefined {
  const { workdir, working_directory, cwd } = fieldsOf(input);
  return stringOf(workdir ?? working_directory ?? cwd);
}

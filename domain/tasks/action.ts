import { z } from 'zod';
import { type Failure, isLocal, readFailure } from '../failures/failure.js';
import { CLIPS } from '../limits.js';
import { Instant, maybe, OwnId, wordsUpTo } from '../parse.js';
import { clipMiddle, storable } from '../text/clip.js';
import { type Json, redact, redactAndClip, redactJson } from '../text/redact.js';
import { isShellTool, isThinkingTool, parseJson } from './tools.js';

const TokenCount = z.int32().nonnegative();

export const Action = z.object({
  id: maybe(OwnId),
  at: maybe(Instant),
  tool: wordsUpTo(200),
  input: z.json().describe('A command line, or the arguments as JSON'),
  cwd: maybe(z.string()),
  ok: z.boolean().nullable().describe('Null where it is unknown'),
  exitCode: maybe(
    z
      .int()
      .min(-(2 ** 31))
      .max(2 ** 32)
      .transform((code) => code | 0),
  ), // Windows' are unsigned
  output: maybe(z.json()),
  inputTokens: maybe(TokenCount),
  outputTokens: maybe(TokenCount),
});
export type Action = z.infer<typeof Action>;

/** All that is kept of an action's content. */
export interface KeptAction {
  tool: string;
  input: string;
  cwd: string | null;
  ok: boolean | null;
  failure: Failure | null;
}

export function keptAction(action: Action): KeptAction {
  const tool = redact(action.tool);
  const input = keptInput(tool, action.input);
  const cwd = action.cwd ? redactAndClip(action.cwd, CLIPS.actionArgument) : null;
  const ok = action.ok ?? (action.exitCode === undefined ? null : action.exitCode === 0);
  if (ok !== false) return { tool, input, cwd, ok, failure: null };
  const output = redact(clipMiddle(asText(action.output ?? ''), CLIPS.outputRead));
  return { tool, input, cwd, ok, failure: readFailure({ tool, input, cwd, output }) };
}

/** The failure that a command's output names, where its agent does not say whether it failed. */
export function likelyFailure(action: Action): Failure | null {
  if (action.ok !== null || action.exitCode !== undefined || !isShellTool(action.tool)) return null;
  const { failure } = keptAction({ ...action, ok: false });
  return failure && isLocal(failure.cause) ? failure : null;
}

function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function keptInput(tool: string, input: Json): string {
  if (isThinkingTool(tool)) return '';
  const value = typeof input === 'string' ? (parseJson(input) ?? input) : input;
  const plain = typeof value === 'string' ? value : isShellTool(tool) ? commandIn(value) : undefined;
  if (plain !== undefined) return clipMiddle(redact(clipMiddle(plain, CLIPS.outputRead)), CLIPS.actionInput);
  return storable(clipMiddle(JSON.stringify(redactJson(value, CLIPS.actionArgument)), CLIPS.actionInput * 2));
}

const Argv = z
  .array(z.string())
  .transform((argv) => (/^-\w*c$/.test(argv[1] ?? '') ? argv.slice(2) : argv).join(' '));
const CommandLine = z.union([z.string(), Argv]);
const ShellArguments = z.union([
  CommandLine,
  z.object({ command: CommandLine }).transform(({ command }) => command),
  z.object({ cmd: CommandLine }).transform(({ cmd }) => cmd),
]);

export function commandIn(value: Json): string | undefined {
  return ShellArguments.safeParse(value).data;
}

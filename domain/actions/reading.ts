import { z } from 'zod';
import { CLIPS } from '../limits.js';
import { unique } from '../tally.js';
import { clip, clipMiddle, oneLine, storable } from '../text/clip.js';
import { withoutInjected } from '../text/injected.js';
import { parseJson } from '../text/json.js';
import { type Json, redact, redactAndClip, redactJson } from '../text/redact.js';
import { givesOrders } from '../text/safety.js';
import type { Action } from './action.js';
import { type Complaint, complaintsIn, Diagnostic } from './diagnostics.js';
import { type Edit, editsBy, editsIn } from './edits.js';
import { type Invocation, plainPath, readInvocation } from './invocation.js';
import { pathsIn, withinProject } from './paths.js';
import { parseShell } from './shell.js';
import { isEditTool, isShellTool, isThinkingTool } from './tools.js';
import { showsEverything, type Verdict, verdictOf } from './verdict.js';

/** What was read from an action's output and edits, and is kept as long as the action. */
export const Reading = z.object({
  /** Why it failed. */
  diagnostics: z.array(Diagnostic).default([]),
  /** Fingerprints of the complaints in the output of a command that did not fail. */
  printed: z.array(z.string()).optional(),
  /** A complaint would have been in its output, had there been one. */
  complete: z.boolean().optional(),
  /** Its output tried to give the agent orders, so what the agent did next proves nothing. */
  suspect: z.boolean().optional(),
  /** The files that it changed. */
  edited: z.array(z.string()).default([]),
  /** Those of them that it wrote whole. */
  written: z.array(z.string()).default([]),
});
export type Reading = z.infer<typeof Reading>;

/** What is kept of every action. */
export interface KeptAction extends Reading {
  tool: string;
  input: string;
  cwd: string | null;
  ok: boolean | null;
  verdict: Verdict;
}

/** An action as it arrives, redacted. `evidence` is kept only around a failure, and then in excerpts. */
export interface ReadAction extends KeptAction {
  invocations: Invocation[];
  evidence: { complaints: Complaint[]; edits: Edit[]; output?: string; said?: string };
}

export function readAction(action: Action): ReadAction {
  const tool = redact(action.tool);
  const given = typeof action.input === 'string' ? (parseJson(action.input) ?? action.input) : action.input;
  const line = typeof given === 'string' ? given : isShellTool(tool) ? commandIn(given) : undefined;
  const whole =
    line === undefined ? redactJson(given, CLIPS.outputRead) : redact(clipMiddle(line, CLIPS.outputRead));
  const input = isThinkingTool(tool) ? '' : keptInput(whole);
  const cwd = action.cwd ? redactAndClip(action.cwd, CLIPS.actionArgument) : null;
  const ok = action.ok ?? (action.exitCode === undefined ? null : action.exitCode === 0);
  const invocations = isShellTool(tool) && typeof whole === 'string' ? invocationsIn(whole) : [];

  // The reply of any other tool that worked is a file, a page or a customer's record.
  const tells = action.output !== undefined && (ok !== true || invocations.some(mayHideFailure));
  const output = tells ? redact(clipMiddle(printedIn(action.output ?? ''), CLIPS.outputRead)) : undefined;
  const result = { tool, input, cwd, ok, output, invocations };
  const found = output ? complaintsIn({ ...result, output }) : [];
  const verdict = verdictOf(result, found);
  const complaints = verdict === 'failed' ? found : [];
  const edits =
    verdict === 'void' || (ok === false && invocations.length === 0) ? [] : editsOf(result, whole);
  const runs = invocations.some(({ role }) => role === 'run');
  return {
    ...{ tool, input, cwd, ok, verdict, invocations },
    diagnostics: complaints.map((complaint) => Diagnostic.parse(complaint)),
    printed:
      runs && verdict !== 'failed' && found.length > 0
        ? found.map(({ family }) => fingerprint(family))
        : undefined,
    complete: (runs && showsEverything(result)) || undefined,
    suspect: (output !== undefined && givesOrders(output)) || undefined,
    edited: unique(edits.map(({ path }) => path)),
    written: unique(edits.flatMap(({ path, before }) => (before === undefined ? [path] : []))),
    evidence: { complaints, edits, output: runs ? output : undefined, said: sentencesOf(action.said) },
  };
}

export const invocationsIn = (line: string, created?: ReadonlySet<string>): Invocation[] =>
  parseShell(line).map((command) => readInvocation(command, created));

const mayHideFailure = ({ role, hidden }: Invocation): boolean => role === 'run' || hidden;

function editsOf(call: Pick<ReadAction, 'tool' | 'input' | 'cwd' | 'invocations'>, whole: Json): Edit[] {
  const edits = isEditTool(call.tool) ? editsIn(whole, pathsIn(call)[0]) : editsBy(call.invocations);
  return edits.map((edit) => ({
    ...edit,
    path: clip(plainPath(withinProject(edit.path, call.cwd)), CLIPS.actionArgument),
  }));
}

function sentencesOf(said: string | undefined): string | undefined {
  return said ? oneLine(redactAndClip(withoutInjected(said), CLIPS.excerpt)) || undefined : undefined;
}

/** Short, and the same for the same text. It tells texts apart without holding them (FNV-1a). */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 8).toString(36);
}

const Streams = z.object({ stdout: z.string().nullish(), stderr: z.string().nullish() });

/** What a tool printed. Many give a process's result as an object, whose lines JSON would run together. */
function printedIn(output: Json): string {
  const { stdout, stderr } =
    Streams.safeParse(typeof output === 'string' ? parseJson(output) : output).data ?? {};
  if (stdout || stderr) return [stdout, stderr].filter(Boolean).join('\n');
  return typeof output === 'string' ? output : JSON.stringify(output);
}

function keptInput(whole: Json): string {
  if (typeof whole === 'string') return clipMiddle(whole, CLIPS.actionInput);
  const clipped = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? clip(value, CLIPS.actionArgument) : value;
  return storable(clipMiddle(JSON.stringify(whole, clipped), CLIPS.actionInput * 2));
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

const commandIn = (value: Json): string | undefined => ShellArguments.safeParse(value).data;

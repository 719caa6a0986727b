import { z } from 'zod';
import { withoutInjected } from '../context/injected.js';
import { CLIPS } from '../limits.js';
import { isShellTool, leaves, parseJson } from '../tasks/tools.js';
import { clip, oneLine, withoutColours } from '../text/clip.js';
import {
  CODE,
  COMPLAINT,
  EXCEPTION,
  FAILED_CHECK,
  LABELLED,
  MISSING,
  NOISE,
  SETUP,
  SLIP,
  TESTS_RAN,
} from './patterns.js';
import { generalForm, maskValues, NAME_MARK } from './template.js';

export const Cause = z.enum([
  'missing-command',
  'missing-module',
  'missing-script',
  'missing-variable',
  'missing-path',
  /** The machine, its services or its versions. */
  'setup',
  /** A tool or library refused to be used that way. */
  'refusal',
  /** Most likely the code being written. It is a lesson only if one command keeps curing it. */
  'code',
  /** A failing test, a slip, a search with no match. It is never a lesson. */
  'work',
]);
export type Cause = z.infer<typeof Cause>;

export const Failure = z.object({
  cause: Cause,
  /** Equal for the same error in any task. */
  signature: z.string(),
  /** The line that names the cause, with its values masked. */
  excerpt: z.string(),
  /** The name of what is missing. */
  subject: z.string().nullable(),
});
export type Failure = z.infer<typeof Failure>;

/** The signature of any module that a task imports before it has written it. */
export const UNWRITTEN_MODULE = `unavailable:${NAME_MARK}`;

/** The signatures under which a lesson about `failure` may be filed, the closest first. */
export function signaturesOf({ cause, signature }: Failure): string[] {
  if (cause === 'work') return [];
  return cause === 'missing-module' ? [signature, UNWRITTEN_MODULE] : [signature];
}

/** Whether a failure depends on what is installed or where files lie, which differs between projects. */
export function isLocal(cause: Cause): boolean {
  return cause === 'setup' || cause.startsWith('missing-');
}

/** An unmarked complaint counts only this near the end. Earlier, it is progress or a log. */
const CLOSING_LINES = 3;

/** Output of this few lines is one message, which opens with what went wrong and goes on to details. */
const SHORT_OUTPUT = 6;

interface FailedAction {
  tool: string;
  input: string;
  cwd: string | null;
  output: string;
}

/** Reduces a failed action's output to its cause. Null if the output names none. */
export function readFailure(action: FailedAction): Failure | null {
  const lines = linesOf(action.output);
  const values = leaves(parseJson(action.input) ?? []).map(([, value]) => value);
  const failure = (cause: Cause, line: string): Failure => {
    const excerpt = clip(maskValues(messageIn(line), values), CLIPS.excerpt);
    return { cause, excerpt, signature: `error:${generalForm(excerpt)}`, subject: null };
  };

  // Only the last of a chain of exceptions ended the program.
  const exception = lines.findLast((line) => EXCEPTION.test(line.trim()));
  const standing = lines.filter((line) => line === exception || !EXCEPTION.test(line.trim()));
  const failedCheck = standing.find((line) => FAILED_CHECK.test(line));
  const suspects = standing.filter((line) => !FAILED_CHECK.test(line));

  const slip = suspects.find((line) => SLIP.test(line));
  if (slip) return failure('work', slip);
  const missing = suspects.map((line) => missingIn(line.trim(), action)).find((found) => found !== undefined);
  if (missing) return missing;
  const setup = suspects.find((line) => SETUP.test(line));
  if (setup) return failure('setup', setup);
  // A test that dies of something other than a check or a bug may only lack a step of its set-up.
  const obstacle = exception && suspects.includes(exception) && !CODE.test(exception);
  if (failedCheck) return obstacle ? failure('code', exception) : failure('work', failedCheck);

  const shell = isShellTool(action.tool);
  const code = suspects.find((line) => CODE.test(line));
  const inTest = lines.some((line) => TESTS_RAN.test(line));
  if (exception) return failure(inTest || (shell && CODE.test(exception)) ? 'code' : 'refusal', exception);
  if (code) return failure('code', lines.find((line) => LABELLED.test(line)) ?? code);
  const stated =
    lines.find((line) => LABELLED.test(line.trim())) ??
    lines.slice(-CLOSING_LINES).find((line) => COMPLAINT.test(line));
  if (stated) return failure('refusal', stated);
  // A tool's whole reply is its error. A program's words may be anything.
  const likeliest = shell && lines.length > SHORT_OUTPUT ? lines.at(-1) : lines[0];
  return likeliest ? failure(shell ? 'code' : 'refusal', likeliest) : null;
}

/** Gradle ends with a report, whose cause is the last line under this heading. */
const REPORT = /^\* What went wrong:([\s\S]{1,2000}?)^\* Try:[\s\S]*/m;

function causeIn(section: string): string {
  const last = section.trim().split('\n').at(-1) ?? '';
  return `error: ${last.replace(/^[ >]+/, '')}`;
}

const ERROR_FIELD =
  /(?:^|\.)(?:error|errors\[\]|errors\.\w+|errorMessages\[\]|message|msg|detail|reason|error_description|stderr|stdout|output|text)$/i;

function linesOf(output: string): string[] {
  const fields = leaves(parseJson(output) ?? []).filter(([path]) => ERROR_FIELD.test(path));
  // A sentence says more than a code such as "invalid_request".
  const messages = fields
    .map(([, value]) => value)
    .sort((a, b) => Number(b.includes(' ')) - Number(a.includes(' ')));
  return withoutColours(withoutInjected(messages.length > 0 ? messages.join('\n') : output))
    .replace(/^│ ?/gm, '')
    .replace(REPORT, (_, section: string) => causeIn(section))
    .replace(/<\/?tool_use_error>/g, '')
    .split(/[\r\n]+/)
    .map((line) => line.slice(0, CLIPS.excerpt * 2).trimEnd())
    .filter((line) => /\p{L}/u.test(line) && !NOISE.test(line) && !line.includes('[...cut...]'));
}

/** The line without who said it: `/bin/sh: 1: x: not found` is `x: not found`. */
function messageIn(line: string): string {
  const text = oneLine(line).replace(/^\[?\d{4}-\d\d-\d\d[T ][\d:.,]+Z?\]? /, '');
  const [, qualified, bare, rest] = EXCEPTION.exec(text) ?? [];
  return (rest ? `${qualified ?? bare}${rest}` : text)
    .replace(
      /^(?:\S*\/\S+|(?:ba|z|da)?sh):(?: (?:line )?\d+:|\d+:)? (?=\S+ \S)(?!No such|Permission|not found|command not)/,
      '',
    )
    .replace(LABELLED, '')
    .replace(/^Failed to execute goal (?:\S+ \(\S+\) )?on project \S+: /, '');
}

function missingIn(line: string, action: FailedAction): Failure | undefined {
  for (const [name, patterns] of Object.entries(MISSING)) {
    const found = patterns.map((pattern) => pattern.exec(line)?.[1]).find((match) => match !== undefined);
    if (found === undefined) continue;
    const cause = Cause.parse(name);
    // "order 17: not found" from an API is a refusal, not a shell that lacks a program.
    if (!isShellTool(action.tool) && cause !== 'missing-module' && cause !== 'missing-variable')
      return undefined;
    const subject = withinProject(found.replace(/\.$/, ''), action);
    const marked = maskValues(messageIn(line).replaceAll(found, '\0'), []);
    const excerpt = clip(marked.replaceAll('\0', subject), CLIPS.excerpt);
    // A program and the module of its name are one tool: `pytest` and `python -m pytest` fail together.
    const family = cause === 'missing-command' || cause === 'missing-module' ? 'unavailable' : cause;
    return { cause, subject, excerpt, signature: `${family}:${subject}` };
  }
  return undefined;
}

/** A path as the project knows it, wherever this task's checkout lies. */
function withinProject(path: string, { cwd, input }: FailedAction): string {
  if (cwd && path.startsWith(`${cwd}/`)) return path.slice(cwd.length + 1);
  const typed = input.split(/[\s'"]+|::/).find((word) => word !== '' && path.endsWith(`/${word}`));
  return (typed ?? path).replace(/^\.\//, '').replace(/^\/(?:home|Users)\/[^/]+/, '~');
}

import type { ResultKind } from '../memory/memory.js';
import type { Fix } from './fix.js';
import { type Invocation, plainPath, readInvocation } from './invocation.js';
import type { Remedy } from './observation.js';
import { parseShell } from './shell.js';
import type { Move } from './trace.js';

/** What a task's actions show of a lesson about a failure. Being shown it, or failing for another reason, shows nothing. */
export function resultOfLesson(
  signature: string,
  fix: Fix | undefined,
  trace: Move[],
): ResultKind | undefined {
  const recurred = ({ failure }: Move): boolean => failure?.signature === signature;
  const uses = trace.filter((move) => fix?.remedies.some((remedy) => applies(move, remedy)));
  const last = uses.at(-1);
  if (!last) return trace.some(recurred) ? 'ignored' : undefined;

  const since = trace.filter(({ position }) => position >= last.position);
  if (uses.some(ran) && !since.some(recurred)) return 'used-successfully';
  // The fix itself met the error, or names something that is not there.
  const broken = (move: Move): boolean =>
    recurred(move) ||
    (/^missing-(?:command|script)$/.test(move.failure?.cause ?? '') && move.invocations.length === 1);
  return uses.every(broken) ? 'contributed-to-failure' : undefined;
}

const ADVICE = /\b(?:run|ran|running|use|using|with|via)\s+`([^`]+)`/gi;
const WARNING = /\b(?:not|never|no|avoid|without|instead of|rather than|fails?|breaks?)\b|n['’]t\b/i;

/** Whether a task ran, with success, every command that a text tells it to. */
export function followedAdvice(text: string, trace: Move[]): boolean {
  const advised = text
    .split(/(?<=[.;!])\s+|\n/)
    .flatMap((sentence) =>
      [...sentence.matchAll(ADVICE)].filter(({ index }) => !WARNING.test(sentence.slice(0, index))),
    )
    .map(([, command = '']) => command);
  return (
    advised.length > 0 &&
    advised.every((command) => trace.some((move) => move.ok === true && runs(move, command)))
  );
}

/** A runner that reports failing tests has run. */
const ran = ({ ok, failure }: Move): boolean => ok === true || failure?.cause === 'work';

export function applies(move: Move, { type, value }: Remedy): boolean {
  if (type === 'instead' || type === 'first') return runs(move, value);
  if (type === 'lookup') return move.tool === value;
  if (type === 'setting') return move.input.includes(value);
  const names = ({ words }: Invocation): boolean => words.some((word) => plainPath(word).startsWith(value));
  return type === 'path' && move.invocations.some(names);
}

/** Whether the move holds `command`, however it was launched and whatever else it was given. */
function runs({ invocations }: Move, command: string): boolean {
  const wanted = parseShell(command).map((part) => readInvocation(part, new Set()));
  const matches = (want: Invocation, { tool, head, env, flags, operands, directory }: Invocation): boolean =>
    (want.scratch ? head === want.head : tool === want.tool) &&
    (want.directory === undefined || want.directory === directory) &&
    [...want.env, ...want.flags, ...want.operands].every((word) =>
      [...env, ...flags, ...operands].includes(word),
    );
  return wanted.length > 0 && wanted.every((want) => invocations.some((used) => matches(want, used)));
}

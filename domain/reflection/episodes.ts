import { type Failure, UNWRITTEN_MODULE } from '../failures/failure.js';
import { NAME_MARK, replaceWord } from '../failures/template.js';
import { tally } from '../tally.js';
import { isShellTool } from '../tasks/tools.js';
import { callRecovery } from './call-recovery.js';
import { baseName, type Invocation } from './invocation.js';
import type { FailureObservation, Observation } from './observation.js';
import { shellRecovery } from './shell-recovery.js';
import type { Move } from './trace.js';

/** A success more than this many actions after a failure is rarely its fix. */
export const RECOVERY_WINDOW = 20;

type Episode = Observation<FailureObservation>;

/** Each distinct failure of a task that could be a lesson, with what got the task past it. */
export function failureEpisodes(trace: Move[]): Episode[] {
  const episodes = trace.flatMap((move, i) => {
    const episode = move.failure && episodeAt(move, move.failure, trace, i);
    return episode ? [episode] : [];
  });
  return tally(episodes, ({ signature }) => signature).map(
    (same) => same.find(({ detail }) => detail.remedies.length > 0) ?? same[0],
  );
}

function episodeAt(move: Move, failure: Failure, trace: Move[], index: number): Episode | undefined {
  if (failure.cause === 'work' || move.browses) return undefined;
  const later = trace.slice(index + 1, index + 1 + RECOVERY_WINDOW);
  const failed = culprit(move, failure);
  if ((isShellTool(move.tool) && !failed) || wasMistyped(failure, later)) return undefined;

  const recovery = failed ? shellRecovery(failed, failure, move, later) : callRecovery(move, later);
  const { cause, subject, excerpt, signature } = failure;
  const detail: FailureObservation = {
    kind: 'failure',
    cause,
    subject,
    excerpt,
    during: failed?.head ?? move.tool,
    scratch: failed?.scratch ?? false,
    remedies: recovery?.remedies ?? [],
    positions: recovery ? [move.position, recovery.position] : [move.position],
  };
  if (failed && isTheWork(failed, detail, trace.slice(0, index + 1))) return undefined;
  const unwritten =
    cause === 'missing-module' && subject !== null && trace.some((other) => creates(other, subject));
  if (unwritten) return withoutName(detail, subject);
  return { signature, detail: failed && cause === 'missing-module' ? blameTarget(failed, detail) : detail };
}

/** Where the module is only what the command was pointed at, the command is wrong and nothing needs installing. */
function blameTarget(failed: Invocation, detail: FailureObservation): FailureObservation {
  const { subject } = detail;
  if (subject?.startsWith(`${failed.tool}.`)) return { ...detail, subject: null };
  if (subject && failed.operands.includes(subject))
    return { ...detail, subject: null, during: `${failed.head} ${subject}` };
  return detail;
}

/** The command of a line that most likely failed. */
function culprit({ invocations }: Move, { subject, excerpt }: Failure): Invocation | undefined {
  return (
    invocations.find(({ words: [program] }) => program === subject || excerpt.startsWith(`${program}: `)) ??
    invocations.findLast(({ role }) => role === 'run') ??
    invocations.at(-1)
  );
}

function isTheWork(
  failed: Invocation,
  { cause, subject, excerpt, remedies }: FailureObservation,
  earlier: Move[],
): boolean {
  const corrected = remedies.find(({ type }) => type === 'instead' || type === 'path');
  if (subject && corrected?.value.split(' ').some((word) => isTypoOf(subject, word))) return true;
  if (cause === 'missing-command') return false;
  if (cause === 'missing-path' && subject && earlier.some((move) => creates(move, subject))) return true;
  // Looking for something and not finding it is exploring, unless it was then found under another name.
  if (failed.role !== 'run') return failed.role === 'tidy' || corrected?.type !== 'path';
  // What a task's own script prints is its finding. Only an exception comes from the project.
  return failed.scratch && cause === 'refusal' && !/^[A-Z]\w+(?: \[\w+\])?: /.test(excerpt);
}

/** The next command is the missing one, spelled right. */
function wasMistyped({ cause, subject }: Failure, [next]: Move[]): boolean {
  if (cause !== 'missing-command' || subject === null) return false;
  return next?.invocations.some(({ words: [program = ''] }) => isTypoOf(subject, program)) ?? false;
}

function creates({ created }: Move, name: string): boolean {
  const last = baseName(name);
  return created.some((path) =>
    path.split('/').some((part) => part === last || part.replace(/\.\w+$/, '') === last),
  );
}

/** Swapped letters, or one slip inside the word. `npm` for `pnpm` and `python` for `python3` are no typos. */
function isTypoOf(typed: string, meant: string): boolean {
  const [a, b] = [typed, meant].map((word) => baseName(word).replace(/\.\w+$/, ''));
  if (!a || !b || a === b) return false;
  if ([...a].sort().join() === [...b].sort().join()) return true;
  const start = [...a].findIndex((letter, i) => letter !== b[i]);
  const rests = [
    [1, 0],
    [0, 1],
    [1, 1],
  ].map(([x = 0, y = 0]) => [a.slice(start + x), b.slice(start + y)]);
  return start > 0 && rests.some(([left, right]) => left === right && left !== '');
}

/** Tasks name their own modules as they like, so the lesson is about all of them. */
function withoutName(detail: FailureObservation, name: string): Episode {
  const mask = (text: string): string => replaceWord(text, name, NAME_MARK);
  const remedies = detail.remedies.map((used) => ({ ...used, key: mask(used.key), value: mask(used.value) }));
  return {
    signature: UNWRITTEN_MODULE,
    detail: { ...detail, subject: NAME_MARK, excerpt: mask(detail.excerpt), remedies },
  };
}

import type { Failure } from '../failures/failure.js';
import { baseName, type Invocation, plainPath } from './invocation.js';
import { type Recovery, type Remedy, remedy } from './observation.js';
import { quoteWord } from './shell.js';
import type { Move } from './trace.js';

/** Flags that change what is shown or selected, and so fix nothing. */
const COSMETIC_FLAG =
  /^(?:-[vqsxk]+|--(?:verbos\w+|quiet|silent|tb|color|no-color|reporter|grep)|--)(?:[ =]|$)/;
/** A longer command belongs to its task. */
const LONGEST_STEP = 120;

/** What the task did between `failed` and the first later command that got past the same failure. */
export function shellRecovery(
  failed: Invocation,
  failure: Failure,
  from: Move,
  later: Move[],
): Recovery | undefined {
  const between: Invocation[] = [];
  let edited = false;
  for (const move of later) {
    edited ||= move.edits;
    for (const next of move.invocations) {
      const found = ran(move) || (move.failure !== null && move.failure.subject === null);
      const path = found ? (pathInstead(failure, next) ?? targetInstead(failed, failure, next)) : undefined;
      if (path) return { remedies: [remedy('path', path, true)], position: move.position };
      if (pursuesSameGoal(failed, next) && gotPast(failure, move, failed.head === next.head)) {
        const directory = next.directory ?? subfolder(from.cwd, move.cwd);
        const remedies = explain(failed, { ...next, directory }, failure, between, edited);
        return { remedies, position: move.position };
      }
      if (move.ok !== false) between.push(next);
    }
  }
  return undefined;
}

/** A runner that reports failing tests has run. */
function ran({ ok, failure }: Move): boolean {
  return ok === true || failure?.cause === 'work';
}

function gotPast(failure: Failure, move: Move, sameCommand: boolean): boolean {
  if (ran(move)) return true;
  const next = move.failure;
  return sameCommand && next !== null && next.signature !== failure.signature && next.cause === 'refusal';
}

const stem = (path: string): string => baseName(path.replace(/::.*/, '')).replace(/\.\w{1,4}$/, '');

function pursuesSameGoal(failed: Invocation, next: Invocation): boolean {
  if (next.role !== failed.role) return false;
  if (failed.role !== 'run')
    return next.operands.join() === failed.operands.join() && next.operands.length > 0;
  if (next.tool === failed.tool) return true;
  if (failed.purpose && next.purpose) return failed.purpose === next.purpose;
  if (isPreparation(next) || (next.scratch && !failed.scratch && failed.purpose)) return false;
  const [, ...rest] = failed.words;
  const sameArguments = rest.length > 0 && rest.every((word) => next.words.includes(word));
  return (
    sameArguments ||
    failed.operands.some((a) => next.operands.some((b) => stem(a) === stem(b) && stem(a) !== ''))
  );
}

function isPreparation({ tool, purpose }: Invocation): boolean {
  return purpose === 'install' || /^(?:mkdir|touch|cp|mv|ln|chmod|chown|export|source)$/.test(tool);
}

/** A path that `next` uses which is a near relative of the missing one. */
function pathInstead({ cause, subject }: Failure, next: Invocation): string | undefined {
  if (cause !== 'missing-path' || subject === null || isPreparation(next)) return undefined;
  const folder = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
  const paths = [...next.head.split(' '), ...next.operands].map((word) =>
    plainPath(word.replace(/::.*/, '')),
  );
  if (paths.includes(subject)) return undefined;
  return paths.find((path) => {
    if (!/[./]/.test(path)) return false;
    if (baseName(path) === baseName(subject)) return true;
    const [a, b] = [stem(path), stem(subject)];
    const start = b.slice(0, Math.ceil(Math.max(a.length, b.length) * 0.7));
    return folder(path) === folder(subject) && start.length > 2 && a.startsWith(start);
  });
}

/** Where a runner was given a name that it could not load: the longer name that it could. */
function targetInstead(failed: Invocation, { subject }: Failure, next: Invocation): string | undefined {
  if (subject === null || !failed.operands.includes(subject) || next.tool !== failed.tool) return undefined;
  return next.operands
    .map((operand) => operand.split('.')[0] ?? '')
    .find((name) => name !== subject && name.includes(subject));
}

function subfolder(from: string | null, to: string | null): string | undefined {
  return from && to?.startsWith(`${from}/`) ? to.slice(from.length + 1) : undefined;
}

function explain(
  failed: Invocation,
  next: Invocation,
  failure: Failure,
  between: Invocation[],
  edited: boolean,
): Remedy[] {
  const steps = between.filter((step) => isStep(step, failed));
  const changed = changeBetween(failed, next);
  const alone = !edited && steps.length + (changed ? 1 : 0) === 1;
  const remedies = steps.map((step) => {
    const text = spell(step);
    const related = failure.subject !== null && text.includes(failure.subject);
    return remedy('first', text, alone || related);
  });
  if (changed) {
    // No edit makes a missing program appear, so the other command is what helped.
    const sure = alone || (steps.length === 0 && /^missing-(?:command|script)$/.test(failure.cause));
    remedies.push({ ...changed, sure });
  }
  if (edited || between.some((step) => step.scratch)) remedies.push(remedy('edit', '', false));
  if (remedies.length > 0) return remedies;
  if (next.words.join() === failed.words.join()) return [remedy('retry', '', false)];
  // It had to be told what to run on. Only tasks that name the same thing make that a fix.
  const aimed = !next.scratch && failed.operands.length === 0 && spell(next).length <= LONGEST_STEP;
  return [aimed ? remedy('instead', spell(next), false) : remedy('edit', '', false)];
}

/** A command that may have changed the set-up. */
function isStep(step: Invocation, failed: Invocation): boolean {
  const changes = step.role === 'run' || (step.role === 'tidy' && !failed.scratch);
  const checks = step.purpose === 'test' || step.purpose === 'lint';
  return (
    changes && !checks && !step.scratch && step.tool !== failed.tool && spell(step).length <= LONGEST_STEP
  );
}

function spell({ env, words, tool }: Invocation): string {
  const needed =
    tool === 'mkdir' ? words.filter((word) => word !== '-p' || /\/./.test(words.join(' '))) : words;
  return [...env, ...needed].map(quoteWord).join(' ');
}

/** How `next` differs from `failed`, without what either was run on. */
function changeBetween(failed: Invocation, next: Invocation): Remedy | undefined {
  const telling = ({ flags, scratch }: Invocation): string[] =>
    scratch ? [] : flags.filter((flag) => !COSMETIC_FLAG.test(flag));
  const env = next.env.filter((setting) => !failed.env.includes(setting)).map(quoteWord);
  // What it was run on reads as a flag's value where it follows one.
  const added = telling(next)
    .filter((flag) => !failed.flags.includes(flag))
    .map((flag) => flag.replace(/ (.+)/, (value, word) => (failed.words.includes(word) ? '' : value)));
  const dropped = telling(failed).filter((flag) => !next.flags.includes(flag));
  const moved = next.directory && next.directory !== failed.directory && !/^[/~]/.test(next.directory);
  if (next.head === failed.head && !moved && added.length + dropped.length === 0) {
    return env.length > 0 ? remedy('setting', env.join(' '), false) : undefined;
  }
  const before = [...(moved ? [`cd ${next.directory} &&`] : []), ...env];
  const after = next.tool === failed.tool ? added : [];
  const spelled = (head: string): string => [...before, head, ...after].join(' ');
  return remedy('instead', spelled(next.head), false, spelled(next.tool));
}

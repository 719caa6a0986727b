// Which later call tries the same thing as one that failed, and whether it got past the failure.
import { type Diagnostic, FORMATTING } from '../actions/diagnostics.js';
import { type Cause, SELECTING_FLAG } from '../actions/formats.js';
import { baseName, type Invocation, isCheck, isFixer, spell, textsOf } from '../actions/invocation.js';
import { fingerprint } from '../actions/reading.js';
import type { TracedAction } from '../actions/trace.js';
import { leaves, parseJson } from '../text/json.js';
import { likeness, wordsIn } from './common-form.js';

/** An action, and the one command of it that matters. A tool other than a shell has none. */
export interface Call {
  action: TracedAction;
  command?: Invocation;
}

/** Two calls of one program that share less of their words are about different things. */
const ALIKE = 1 / 3;

/** The call never began its work, so no edit to the code can have cured it. */
const couldNotStart = (cause: Cause): boolean =>
  cause === 'missing-command' || cause === 'missing-script' || cause === 'missing-option';

export const neverStarted = ({ cause, subject }: Diagnostic, command?: Invocation): boolean =>
  couldNotStart(cause) ||
  (cause === 'missing-module' && command?.scratch === false && subject?.startsWith(command.tool) === true);

/** The call that a diagnostic is about. */
export function failedCall(action: TracedAction, { cause, subject, message, family }: Diagnostic): Call {
  const { invocations } = action;
  const wanted =
    family === FORMATTING ? 'format' : cause === 'rule' ? 'lint' : cause === 'work' ? 'test' : undefined;
  const command =
    invocations.find(({ words: [program] }) => program === subject || message.startsWith(`${program}: `)) ??
    invocations.find(({ tool }) => family === `missing-option:${tool}`) ??
    (cause.startsWith('missing-') && subject
      ? invocations.find((one) => spell(one).includes(subject))
      : undefined) ??
    invocations.findLast(({ purpose }) => wanted && purpose === wanted) ??
    invocations.findLast(({ purpose }) => cause === 'rule' && purpose === 'lint') ??
    invocations.findLast(isCheck) ??
    invocations.findLast(({ role }) => role === 'run') ??
    invocations.findLast(({ piped }) => !piped);
  return { action, command };
}

/** Whether an action still makes the complaint. Of most, the same words about another name are the same complaint. */
export function repeats(
  { diagnostics, printed }: TracedAction,
  { cause, signature, family }: Diagnostic,
): boolean {
  const exactly = cause === 'rule' || cause === 'work';
  if (diagnostics.some((other) => (exactly ? other.signature === signature : other.family === family)))
    return true;
  return printed?.includes(fingerprint(family)) ?? false;
}

/** The call in `action` that pursues the goal of `failed`, if there is one. */
export function rerunIn(action: TracedAction, failed: Call, diagnostic: Diagnostic): Call | undefined {
  const { command } = failed;
  if (!command && action.tool === failed.action.tool)
    return isSameTarget(failed.action, action) ? { action } : undefined;
  if (command?.role === 'browse') return alternativeLookup(action, failed, diagnostic);
  const alike = action.invocations.filter((next) =>
    command ? hasSameGoal(command, next, diagnostic) : replacesTool(next, failed.action, diagnostic),
  );
  const found = alike.findLast(({ tool }) => tool === command?.tool) ?? alike[0];
  return found && { action, command: found };
}

/** Another way to see the same thing: the same program, a new one on the same file, or the agent's own search. */
function alternativeLookup(action: TracedAction, failed: Call, diagnostic: Diagnostic): Call | undefined {
  if (!action.browses) return undefined;
  if (action.invocations.length === 0) {
    const searched =
      /grep|find|^(?:rg|fd|ag)$/.test(failed.command?.tool ?? '') && /grep|glob|search/i.test(action.tool);
    const atOnce = action.position - failed.action.position <= 2;
    return searched && atOnce && neverStarted(diagnostic) ? { action } : undefined;
  }
  const { paths, input } = failed.action;
  const sameThing =
    paths.length > 0
      ? action.paths.some((path) => paths.includes(path))
      : likeness(input, action.input) >= ALIKE;
  if (!sameThing) return undefined;
  const isNew = ({ tool }: Invocation): boolean =>
    !failed.action.invocations.some((other) => other.tool === tool);
  const command =
    action.invocations.find(({ tool }) => tool === failed.command?.tool) ??
    action.invocations.findLast((one) => isNew(one) && !/^(?:head|tail)$/.test(one.tool));
  return command && { action, command };
}

function isSameTarget(failed: TracedAction, next: TracedAction): boolean {
  const [path] = failed.paths;
  return path === undefined ? likeness(failed.input, next.input) >= ALIKE : next.paths.includes(path);
}

/** A command does the job of a tool that is missing or broken if it names what the tool was asked for. */
function replacesTool(next: Invocation, failed: TracedAction, { cause, subject }: Diagnostic): boolean {
  if (cause === 'missing-script') return subject !== null && next.head.split(' ').includes(subject);
  const [[, asked = ''] = []] = leaves(parseJson(failed.input) ?? failed.input);
  return cause === 'setup' && next.args.some((word) => likeness(asked, word) >= ALIKE);
}

const stem = (path: string): string =>
  baseName(path.replace(/::.*|\/[.*]*$/, '')).replace(/(?<=.)\.\w{1,4}$/, '');

function hasSameGoal(failed: Invocation, next: Invocation, diagnostic: Diagnostic): boolean {
  const unstarted = neverStarted(diagnostic, failed);
  const sharesTarget = failed.operands.some((a) =>
    next.operands.some((b) => stem(a) === stem(b) && wordsIn(stem(a)).length > 0),
  );
  if (failed.role !== 'run' || next.role !== 'run')
    return next.role === failed.role && !next.piped && sharesTarget;
  if (diagnostic.cause === 'work')
    return next.purpose === failed.purpose && next.tool === failed.tool && covers(next, failed, diagnostic);
  if (next.scratch !== failed.scratch || /^(?:source|export|\.)$/.test(next.tool)) return false;
  const [asked, asks] = [textsOf(failed), textsOf(next)];
  if (!unstarted && asked && asks && likeness(asked, asks) < ALIKE) return false;
  if (diagnostic.family === FORMATTING && isFixer(next)) return true;

  if (next.tool === failed.tool) {
    if (isCheck(failed))
      return (
        unstarted ||
        sharesTarget ||
        !isNarrowed(next) ||
        !isNarrowed(failed) ||
        likeness(failed.operands.join(' '), next.operands.join(' ')) > 0
      );
    return failed.scratch
      ? sharesTarget || failed.operands.length === 0 || next.operands.length === 0
      : likeness(spell(failed), spell(next)) >= ALIKE;
  }
  if (diagnostic.cause === 'missing-option' && next.words[0] === failed.words[0]) return false;
  if (failed.purpose && failed.purpose === next.purpose)
    return unstarted || sharesTarget || !isNarrowed(next);
  if (next.purpose === 'install') return false;
  const [, ...rest] = failed.words;
  const sameArguments = rest.length > 0 && rest.every((word) => next.words.includes(word));
  const launchesIt = failed.words.every((word) => next.words.includes(word));
  return sameArguments || launchesIt || (sharesTarget && (unstarted || isCheck(failed) === isCheck(next)));
}

const isNarrowed = ({ operands }: Invocation): boolean => operands.some((word) => wordsIn(word).length > 0);

/** Whether `next` still runs a test that failed. */
function covers(next: Invocation, failed: Invocation, { subject }: Diagnostic): boolean {
  const selection = ({ args, operands }: Invocation): string =>
    args
      .filter(
        (word, i) =>
          operands.includes(word) || SELECTING_FLAG.test(word) || SELECTING_FLAG.test(args[i - 1] ?? ''),
      )
      .join(' ');
  const chosen = selection(next);
  const leavesOut = /skip|deselect|ignore|exclude|not |!/.test(chosen);
  return chosen === selection(failed) || (!leavesOut && (chosen === '' || chosen.includes(subject ?? '\0')));
}

/** A path that a later action found, which is a near relative of the missing one: renamed, moved, or its folder. */
export function replacementPath(
  missing: string,
  { paths, verdict, created, diagnostics }: TracedAction,
): string | undefined {
  if (
    verdict === 'void' ||
    paths.includes(missing) ||
    diagnostics.some(({ cause }) => cause === 'missing-path')
  )
    return undefined;
  const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
  const [folder, name] = [folderOf(missing), stem(missing)];
  const found = paths.filter((path) => !created.includes(path));
  const renamed = found.find((path) => {
    if (baseName(path) === baseName(missing)) return true;
    const start = name.slice(0, Math.ceil(Math.max(stem(path).length, name.length) * 0.7));
    return (
      folderOf(path) === folder &&
      start.length > 2 &&
      name.length * 2 > stem(path).length &&
      stem(path).startsWith(start)
    );
  });
  const isFolder = !baseName(missing).includes('.');
  const inFolder = found.some(
    (path) => path === folder || (folderOf(path) === folder && baseName(path).includes('.')),
  );
  return renamed ?? (isFolder && folder !== '' && inFolder ? folder : undefined);
}

/** A failed run shows that an earlier complaint has gone only if it got as far as judging the code. */
export function isComplaintGone(
  { verdict, complete, diagnostics }: TracedAction,
  failed: Call,
  diagnostic: Diagnostic,
): boolean {
  if (verdict !== 'failed') return verdict === 'passed' || complete === true;
  if (diagnostic.cause === 'work') return false;
  const judged = diagnostics.some(({ cause }) => cause === 'rule' || cause === 'work');
  if (diagnostic.cause === 'rule')
    return judged && complete === true && diagnostics.every(({ cause }) => cause !== 'code');
  return (
    judged || (neverStarted(diagnostic, failed.command) && diagnostics.every(({ cause }) => cause === 'code'))
  );
}

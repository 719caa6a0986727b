// What a later task's actions show of a lesson. Being shown it, or failing for another reason, shows nothing.
import { signaturesOf } from '../actions/diagnostics.js';
import { type Invocation, isCheck, spell } from '../actions/invocation.js';
import type { TracedAction } from '../actions/trace.js';
import type { ResultKind } from '../memory/memory.js';
import { holdsForm } from './common-form.js';
import type { Episode } from './episode.js';
import { neverStarted } from './rerun.js';

const meets = (signature: string | null, { diagnostics }: TracedAction): boolean =>
  diagnostics.some((diagnostic) => signaturesOf(diagnostic).includes(signature ?? ''));

/** A runner that reports failing tests has run. */
const ran = ({ verdict, diagnostics }: TracedAction): boolean =>
  verdict === 'passed' || diagnostics.some(({ cause }) => cause === 'work');

function applies({ tool, input, invocations, edits, verdict }: TracedAction, mark: string): boolean {
  if (verdict === 'void') return false;
  if (invocations.length === 0 || edits) return tool === mark || holdsForm(input, mark);
  return invocations.some(
    (one) => one.role !== 'browse' && holdsForm(` ${spell(one)}`, mark.replace(/^\.\//, '')),
  );
}

export function resultOfFix(
  signature: string | null,
  marks: string[],
  trace: TracedAction[],
): ResultKind | undefined {
  const uses = trace.filter((action) => marks.some((mark) => applies(action, mark)));
  const last = uses.at(-1);
  if (!last) return trace.some((action) => meets(signature, action)) ? 'ignored' : undefined;

  const since = trace.slice(trace.indexOf(last));
  // An edit has worked only once something has been run on it.
  const worked = last.edits
    ? since.some((action) => ran(action) && !action.edits && !action.browses)
    : uses.some(ran);
  if (worked && !since.some((action) => meets(signature, action))) return 'used-successfully';
  // The fix names something that is not there.
  const broken = ({ invocations, diagnostics }: TracedAction): boolean =>
    invocations.length === 1 && diagnostics.some((diagnostic) => neverStarted(diagnostic, invocations[0]));
  return uses.every(broken) ? 'contributed-to-failure' : undefined;
}

const ADVICE = /\b(?:run|ran|running|use|using|with|via)\s+`([^`]+)`/gi;
const WARNING = /\b(?:not|never|no|avoid|without|instead of|rather than|fails?|breaks?)\b|n['’]t\b/i;

/** Whether a task ran, with success, every command that a text in anyone's words tells it to. */
export function followedAdvice(text: string, trace: TracedAction[]): boolean {
  const advised = text
    .split(/(?<=[.;!])\s+|\n/)
    .flatMap((sentence) =>
      [...sentence.matchAll(ADVICE)].filter(({ index }) => !WARNING.test(sentence.slice(0, index))),
    )
    .map(([, command = '']) => command);
  return (
    advised.length > 0 &&
    advised.every((command) =>
      trace.some((action) => action.verdict === 'passed' && applies(action, command)),
    )
  );
}

/** Files whose editing can supply a missing script, module or variable. */
const SET_UP_FILE =
  /package\.json|Makefile|pyproject|requirements|setup\.(?:py|cfg)|\.env|\.toml$|go\.mod|Gemfile|pom\.xml|\.gradle/i;

/** Whether a task used what a lesson says is missing, and it worked although the task had repaired nothing. */
export function refutes(trace: TracedAction[], episodes: Episode[]): boolean {
  const [first] = episodes;
  if (!first?.diagnostic.cause.startsWith('missing-')) return false;
  const { cause, subject, signature } = first.diagnostic;
  if (trace.some((action) => meets(signature, action))) return false;

  const usedToFail = (one: Invocation): boolean => {
    if (one.role !== 'run' || one.scratch || one.env.length > 0 || one.directory !== undefined) return false;
    if (cause === 'missing-command') return one.words[0] === subject;
    const anyArguments = cause !== 'missing-option' && neverStarted(first.diagnostic, one);
    return episodes.some(({ during, call }) => (anyArguments ? during === one.head : call === spell(one)));
  };
  const mayRepair = (one: Invocation): boolean =>
    (one.role === 'run' || one.role === 'files') &&
    !usedToFail(one) &&
    !one.scratch &&
    (!isCheck(one) || one.purpose === 'build');
  // A task may have started in the folder that cured it.
  const byFolder = episodes.some(({ changes }) => changes.some(({ kind }) => kind === 'folder'));
  for (const { invocations, edited, verdict } of byFolder ? [] : trace) {
    if (
      invocations.some(mayRepair) ||
      edited.some((path) => SET_UP_FILE.test(path) || path.includes(subject ?? '\0'))
    )
      return false;
    if (verdict === 'passed' && invocations.some(usedToFail)) return true;
  }
  return false;
}

import { isLocal } from '../failures/failure.js';
import { NAME_MARK, sharedMessage } from '../failures/template.js';
import { byFrequency, tally } from '../tally.js';
import { clip } from '../text/clip.js';
import { agreedFix, type Fix } from './fix.js';
import type { FailureObservation, Remedy } from './observation.js';
import { isPortable } from './portable.js';

/** Once is an accident. */
export const RECURRING_TASKS = 2;
/** With no fix to offer, an error in the tasks' own scripts must recur this often to be worth a warning. */
const UNEXPLAINED_TASKS = 3;
const LONGEST_QUOTE = 220;

/** The lesson in the same failure of several tasks of one project, if there is one. */
export function pitfallLesson(observations: FailureObservation[]): string | undefined {
  const [first] = observations;
  if (!first || observations.length < RECURRING_TASKS) return undefined;
  const fix = agreedFix(observations);
  if (first.cause === 'code' && !curedByCommand(fix)) return undefined;
  if (!fix && wasEditedAway(observations)) return undefined;
  if (!fix && observations.length < UNEXPLAINED_TASKS && observations.every(isLikelyOwnBug)) return undefined;
  return `${problem(first, observations, fix)} ${fix ? describeFix(fix) : noSolution(observations)}`;
}

/** The lesson for an agent type, from one failure that the same fix cured in several projects. */
export function generalLesson(byProject: Map<string, FailureObservation[]>): string | undefined {
  const all = [...byProject.values()].flat();
  const leading = agreedFix(all)?.remedies[0];
  if (!leading || all.some(({ cause }) => isLocal(cause))) return undefined;
  const cured = ({ remedies }: FailureObservation): boolean =>
    remedies.some(({ key }) => key === leading.key);
  if ([...byProject.values()].filter((observations) => observations.some(cured)).length < 2) return undefined;
  const lesson = pitfallLesson(all.filter(cured));
  return lesson !== undefined && isPortable(lesson, [...byProject.keys()]) ? lesson : undefined;
}

/** An error that says how to avoid it is a library's advice, and no bug. */
const ADVICE = /\b(?:must|should|please|try|instead|did you)\b/i;

function isLikelyOwnBug({ scratch, cause, excerpt }: FailureObservation): boolean {
  return scratch && cause === 'refusal' && !ADVICE.test(excerpt);
}

/** However a compiler, linker or bundler words it, what only changing the code ever cured was the work. */
function wasEditedAway(observations: FailureObservation[]): boolean {
  const complaint = ({ scratch, cause, excerpt }: FailureObservation): boolean =>
    !scratch && cause === 'refusal' && !ADVICE.test(excerpt);
  return observations.every(complaint) && onlyEditsHelped(observations);
}

function onlyEditsHelped(observations: FailureObservation[]): boolean {
  const recovered = observations.filter(({ remedies }) => remedies.length > 0);
  return (
    recovered.length > 0 && recovered.every(({ remedies }) => remedies.some(({ type }) => type === 'edit'))
  );
}

function curedByCommand(fix: Fix | undefined): boolean {
  const isCommand = ({ type, sure }: Remedy): boolean =>
    sure && ['first', 'instead', 'setting'].includes(type);
  return fix !== undefined && fix.votes >= RECURRING_TASKS && fix.remedies.some(isCommand);
}

export const code = (text: string): string => `\`${text.replaceAll('`', "'")}\``;
const all = (items: string[]): string => new Intl.ListFormat('en-GB').format(items.map(code));

function problem(
  { cause, subject }: FailureObservation,
  observations: FailureObservation[],
  fix?: Fix,
): string {
  const excerpts = observations.map(({ excerpt }) => excerpt);
  const named = subject !== null && subject !== NAME_MARK;
  const message = (named ? byFrequency(excerpts)[0] : undefined) ?? sharedMessage(excerpts);
  const quote = `“${clip(message.replace(/\.$/, ''), LONGEST_QUOTE)}”`;
  if (subject === NAME_MARK)
    return `Code that names a module of your own before it exists fails with ${quote}.`;
  if (named && cause === 'missing-path') return `${code(subject)} does not exist in this project (${quote}).`;

  // A tool that works when it is launched another way is available after all.
  const relaunched = fix?.remedies.some(({ type, key }) => type === 'instead' && key === subject);
  if (named && !relaunched && (cause === 'missing-command' || cause === 'missing-module')) {
    return `${code(subject)} is not available in this project (${quote}).`;
  }
  return `${situation(observations)} ${cause.startsWith('missing-') ? 'fails' : 'can fail'} with ${quote}.`;
}

function situation(observations: FailureObservation[]): string {
  const [usual, other] = tally(observations, ({ during }) => during);
  if (!usual) return '';
  if (usual[0].scratch) return `A script run with ${code(usual[0].during)}`;
  const often = other && !other[0].scratch && other.length * 4 >= observations.length;
  return often ? `${code(usual[0].during)} or ${code(other[0].during)}` : code(usual[0].during);
}

export function describeFix({ remedies, votes }: Fix): string {
  const values = (type: Remedy['type']): string[] =>
    remedies.filter((used) => used.type === type).map(({ value }) => value);
  const [first, settings] = [values('first'), values('setting')];
  const [lookups, changed] = [values('lookup'), values('argument')];
  const instead = [...values('instead'), ...values('path')];
  const parts = [
    first.length > 0 && `running ${all(first)} first`,
    settings.length > 0 && `setting ${all(settings)}`,
    instead.length > 0 && `using ${all(instead)} instead`,
    lookups.length > 0 && `calling ${all(lookups)} first`,
    changed.length > 0 && `trying again with a different ${all(changed)}`,
  ].filter((part) => part !== false);
  return `What worked${votes === 1 ? ' once' : ''}: ${parts.join(', then ') || 'trying again unchanged'}.`;
}

function noSolution(observations: FailureObservation[]): string {
  if (observations.every(({ remedies }) => remedies.length === 0)) return 'No fix was seen.';
  return onlyEditsHelped(observations)
    ? 'No fix was seen other than changing the code.'
    : 'No fix was seen to work twice.';
}

import type { RecurringFailure } from '../../domain/learning/recurring.js';
import { clip, plural } from '../../domain/text/clip.js';
import type { ImportSummary } from './run.js';

export function describeImport(summary: ImportSummary): string {
  const { created, extended, existing, erased, paused, rejected, skipped, actions, failedActions, failures } =
    summary;
  const counts = [
    `Imported ${plural(created, 'task')}.`,
    extended > 0 && `${plural(extended, 'has', 'have')} grown.`,
    existing > 0 && `${plural(existing, 'was', 'were')} already there.`,
    erased > 0 && `${plural(erased, 'was erased, and stays', 'were erased, and stay')} out.`,
    paused > 0 && `${plural(paused, 'was', 'were')} left out, since recording is paused there.`,
    rejected > 0 && `${plural(rejected, 'line was', 'lines were')} rejected.`,
    skipped > 0 && `${plural(skipped, 'file holds', 'files hold')} no task, transcript or chat log.`,
    actions > 0 && `Of ${plural(actions, 'action')}, ${failedActions.toLocaleString('en')} failed.`,
  ];
  const list = failures.length > 0 ? ['The failures that recur most:', describeFailures(failures)] : [];
  return [counts.filter(Boolean).join(' '), ...describeCorrections(summary), ...list].join('\n\n');
}

function describeCorrections({ corrections: { kept, problem } }: ImportSummary): string[] {
  const lines = [...kept.map(({ notice }) => notice), '`lessonloop forget ID` undoes one.'];
  return [
    ...(kept.length > 0 ? [lines.join('\n')] : []),
    ...(problem
      ? [`Some prompts were not read for corrections. ${problem} Importing again reads them.`]
      : []),
  ];
}

export function describeFailures(failures: RecurringFailure[]): string {
  return failures.map((failure, i) => `${i + 1}. ${describeFailure(failure)}`).join('\n');
}

function describeFailure({ excerpt, project, tasks, occurrences, cost, fix }: RecurringFailure): string {
  const spent = [
    plural(cost.actions, 'action'),
    cost.tokens > 0 && plural(cost.tokens, 'token'),
    cost.seconds > 0 && (cost.seconds < 120 ? `${cost.seconds} s` : `${Math.round(cost.seconds / 60)} min`),
  ];
  return [
    clip(excerpt, 110),
    `${plural(occurrences, 'time')} in ${plural(tasks, 'task')} of ${project}. Cost: ${spent.filter(Boolean).join(', ')}.`,
    fix ?? 'No fix is known yet.',
  ].join('\n   ');
}

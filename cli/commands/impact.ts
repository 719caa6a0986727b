import type { Command } from 'commander';
import {
  type Comparison,
  enoughAt,
  type Impact,
  LEAST_OBSERVED,
  MEASURES,
  OBSERVED_VERDICTS,
  type Occurrence,
  shortfallOf,
  waitingIn,
} from '../../domain/measures/impact.js';
import { clip, oneLine, plural } from '../../domain/text/clip.js';
import { wholeNumber } from '../arguments.js';
import { connect } from '../connect.js';
import { columns, invocation, report } from '../output.js';

const VERDICTS: Record<Comparison['verdict'], string> = {
  better: 'better with lessons',
  worse: 'worse with lessons',
  'no-clear-difference': 'no clear difference',
  'not-enough-data': 'not enough data yet',
};

export function addImpactCommand(program: Command): void {
  program
    .command('impact')
    .description('show whether lessons help on your tasks')
    .option('-p, --project <id>', 'only the tasks of this project')
    .option('-a, --agent-type <name>', 'only the tasks of this agent type')
    .option('--days <count>', 'only the tasks that started in this many days', wholeNumber)
    .action(async (filter: { project?: string; agentType?: string; days?: number }, command: Command) => {
      report(command, await connect(command, 'whoever').getImpact(filter), ({ impact }) => describe(impact));
    });
}

const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

function describe({ holdout, experiment, observed }: Impact): string {
  const hint =
    'The holdout is off: no new task is held out. LESSONLOOP_HOLDOUT=0.1 withholds lessons from a tenth of them, to measure their effect.';
  const blocks = [
    experiment && comparisons(experiment),
    holdout > 0 &&
      !experiment &&
      `Not enough data yet: ${percent(holdout)} of new tasks are held out, and none has been drawn. ${enoughAt(holdout)}`,
    observations(observed),
    holdout === 0 && hint,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function comparisons({ share, tasks, comparisons }: NonNullable<Impact['experiment']>): string {
  const rows = comparisons.map((comparison) => {
    const { measure, withLessons, heldOut, difference, verdict } = comparison;
    const figure = (value: number): string =>
      measure === 'success'
        ? percent(value)
        : value.toLocaleString('en', { maximumFractionDigits: measure === 'tokens' ? 0 : 2 });
    const group = ({ mean, tasks }: Comparison['heldOut']): string =>
      `${mean === null ? '-' : figure(mean)} (n=${tasks})`;
    const change = (value: number): string =>
      (value > 0 ? '+' : '') + (measure === 'success' ? (100 * value).toFixed(1) : figure(value));
    const unit = measure === 'success' ? ' points' : '';
    const interval = difference
      ? `${change(difference.estimate)}${unit} (${change(difference.low)} to ${change(difference.high)})`
      : shortfallOf(comparison);
    return [MEASURES[measure], group(withLessons), group(heldOut), interval, VERDICTS[verdict]];
  });
  const table = columns([['', 'With lessons', 'Held out', 'Difference (95% interval)', ''], ...rows]);
  const wanting = comparisons.some(({ difference }) => !difference) ? `\n\n${enoughAt(share)}` : '';
  return `${plural(tasks, 'finished task')}, each with a ${percent(share)} chance of being held out and given no lessons.\n\n${table}${wanting}`;
}

function observations(observed: Impact['observed']): string {
  if (observed.length === 0) return 'No lesson about an error has been learned yet.';
  const share = ({ met, tasks, waiting }: Occurrence): string => {
    const parts = [
      tasks > 0 && `${met} of ${tasks} (${percent(met / tasks)})`,
      waiting > 0 && `${waiting} unread`,
    ];
    return parts.filter(Boolean).join(', ') || 'no tasks';
  };
  const rows = observed.map(({ scope, text, before, after, verdict }) => [
    share(before),
    share(after),
    OBSERVED_VERDICTS[verdict].toLowerCase(),
    scope.replace('project:', ''),
    clip(oneLine(text), 100),
  ]);
  const heading =
    "Tasks that met each lesson's error. This is an observation, not proof: the tasks or the project may have changed too.";
  const waiting = waitingIn(observed);
  const unread =
    waiting > 0
      ? ` Reflection has yet to read ${plural(waiting, 'finished task')}: \`${invocation()} reflect\` does so now.`
      : '';
  const table = columns([['Before', 'After', 'Change', 'Project', 'Lesson'], ...rows]);
  return `${heading}\n\n${table}\n\nA change needs ${LEAST_OBSERVED} tasks on each side.${unread}`;
}

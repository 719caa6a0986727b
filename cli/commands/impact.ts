import type { Command } from 'commander';
import { type Comparison, type Impact, LEAST_TASKS, MEASURES } from '../../domain/measures/impact.js';
import { clip, oneLine, plural } from '../../domain/text/clip.js';
import { wholeNumber } from '../arguments.js';
import { connect } from '../connect.js';
import { columns, report } from '../output.js';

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
    .option('--days <count>', 'compare only the tasks of this many days', wholeNumber)
    .action(async (filter: { project?: string; agentType?: string; days?: number }, command: Command) => {
      report(command, await connect(command, 'whoever').getImpact(filter), ({ impact }) => describe(impact));
    });
}

const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

function describe({ holdout, experiment, observed }: Impact): string {
  const hint =
    'No new task is held out. LESSONLOOP_HOLDOUT=0.1 withholds lessons from a tenth of them, to measure their effect.';
  const blocks = [
    experiment && comparisons(experiment),
    holdout > 0 &&
      !experiment &&
      `Not enough data yet: ${percent(holdout)} of new tasks are held out, and none has been drawn.`,
    holdout === 0 && `${observations(observed)}\n\n${hint}`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function comparisons({ share, tasks, comparisons }: NonNullable<Impact['experiment']>): string {
  const rows = comparisons.map(({ measure, withLessons, heldOut, difference, verdict }) => {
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
      : '';
    return [MEASURES[measure], group(withLessons), group(heldOut), interval, VERDICTS[verdict]];
  });
  const table = columns([['', 'With lessons', 'Held out', 'Difference (95% interval)', ''], ...rows]);
  const wanting = comparisons.some(({ difference }) => !difference)
    ? `\n\nA measure needs ${LEAST_TASKS} tasks in each group, and more if it is rare.`
    : '';
  return `${plural(tasks, 'finished task')}, each with a ${percent(share)} chance of being held out and given no lessons.\n\n${table}${wanting}`;
}

function observations(observed: Impact['observed']): string {
  if (observed.length === 0) return 'No lesson about an error has been learned yet.';
  const share = ({ met, tasks }: Impact['observed'][number]['before']): string =>
    tasks > 0 ? `${met} of ${tasks} (${percent(met / tasks)})` : 'no tasks yet';
  const rows = observed.map(({ scope, text, before, after }) => [
    share(before),
    share(after),
    scope.replace('project:', ''),
    clip(oneLine(text), 100),
  ]);
  const heading =
    "Tasks that met each lesson's error. This is an observation, not proof: the tasks or the project may have changed too.";
  return `${heading}\n\n${columns([['Before', 'After', 'Project', 'Lesson'], ...rows])}`;
}

// What tasks keep finding out although nothing goes wrong: how to run one test, and which checks fail before any change.
import { z } from 'zod';
import { COSMETIC_FLAG, SELECTING_FLAG } from '../actions/formats.js';
import { type Invocation, isCheck, spell } from '../actions/invocation.js';
import { withinProject } from '../actions/paths.js';
import type { TracedAction } from '../actions/trace.js';
import { byFrequency, tally, unique } from '../tally.js';
import { clip } from '../text/clip.js';
import { givesOrders, isBypass } from '../text/safety.js';
import { commonForm, likeness, withoutTail, wordsIn } from './common-form.js';
import type { Lesson } from './lesson.js';
import { failedCall } from './rerun.js';
import { AT_START } from './triggers.js';
import { code, listed } from './wording.js';

/** How a task ran some of the tests. */
export const Habit = z.object({
  kind: z.literal('habit'),
  tool: z.string(),
  command: z.string(),
});
export type Habit = z.infer<typeof Habit>;

/** How a check went before the task had changed anything. */
export const Baseline = z.object({
  kind: z.literal('baseline'),
  tool: z.string(),
  command: z.string(),
  /** The tests that failed, or the complaints. */
  failing: z.array(z.string()),
});
export type Baseline = z.infer<typeof Baseline>;

type OfTask<T> = T & { taskId: string };

/** Habits are common, so chance needs more ruling out than with failures. */
const LEAST_HABITS = 3;
const LEAST_BASELINES = 2;
/** A task with more ways to check than this was lost. */
const MOST_ROUTINES = 10;
const MOST_NAMED = 3;
const LONGEST_COMMAND = 160;

const commandOf = (invocation: Invocation, { cwd }: TracedAction): string => {
  const { directory = '' } = invocation;
  const below = /^[\w-]/.test(directory) ? `cd ${directory} && ` : '';
  return withinProject(below + spell(invocation), cwd);
};

export function habitsIn(trace: TracedAction[]): Habit[] {
  const selects = ({ operands, args }: Invocation): boolean =>
    operands.some((word) => wordsIn(word).length > 0) || args.some((word) => SELECTING_FLAG.test(word));
  const habits = trace
    .filter(({ verdict }) => verdict === 'passed')
    .flatMap((action) =>
      action.invocations
        .filter((one) => one.purpose === 'test' && selects(one))
        .map((one): Habit => ({ kind: 'habit', tool: one.tool, command: commandOf(one, action) })),
    )
    .filter(({ command }) => command.length <= LONGEST_COMMAND && !isBypass(command));
  return tally(habits, ({ tool }) => tool)
    .slice(0, MOST_ROUTINES)
    .map((same) => same.at(-1) ?? same[0]);
}

/** Says how to run one test, where that is not what anyone who knows the language would try. */
export function habitLesson(habits: OfTask<Habit>[]): Lesson | undefined {
  const [first] = habits;
  if (!first || habits.length < LEAST_HABITS) return undefined;
  const form = withoutTail(commonForm(habits.map(({ command }) => command)));
  const [program = '', ...rest] = form.split(' ');
  const flagged = rest.some(
    (word) => /^--?\w/.test(word) && !COSMETIC_FLAG.test(word) && !SELECTING_FLAG.test(word),
  );
  const own =
    /\/|=|^(?:cd|make|just|task|mise|tox|nox|uv|poetry|docker)$/.test(program) || /\/|:/.test(first.tool);
  if (!own && !flagged) return undefined;
  const [example = ''] = habits
    .map(({ command }) => command)
    .sort((a, b) => likeness(b, form) - likeness(a, form) || a.length - b.length);
  const taskIds = habits.map(({ taskId }) => taskId);
  return {
    signature: `habit:${first.tool}`,
    text: `To run some of the tests, name them as in ${code(example)}.`,
    fix: { key: `command ${first.tool}`, marks: [form] },
    triggers: [AT_START],
    cost: 1,
    taskIds,
    provenBy: taskIds,
  };
}

export function baselinesIn(trace: TracedAction[]): Baseline[] {
  const baselines: Baseline[] = [];
  let [changed, stashed] = [false, false];
  for (const action of trace) {
    const { verdict, diagnostics, edited, written } = action;
    const judged = diagnostics.filter(({ cause }) => cause === 'work' || cause === 'rule');
    for (const invocation of action.invocations) {
      if (invocation.tool === 'git stash') stashed = !/pop|apply/.test(invocation.args.join());
      if ((changed && !stashed) || !isCheck(invocation) || action.suspect) continue;
      const own = judged.filter((one) => failedCall(action, one).command === invocation);
      const failing = own.map(({ cause, subject, message, files: [file] }) =>
        cause === 'work' ? (subject ?? '') : `${file}: ${message}`,
      );
      if (verdict === 'passed' || failing.length > 0)
        baselines.push({
          kind: 'baseline',
          tool: invocation.tool,
          command: clip(commandOf(invocation, action), LONGEST_COMMAND),
          failing,
        });
    }
    // A new script at the top of the checkout, or outside it, changes nothing that a check reads.
    const aside =
      edited.length > 0 && edited.every((path) => written.includes(path) && /^(?:[^/]+$|\/tmp\/)/.test(path));
    const stashes = action.invocations.some(({ tool }) => tool === 'git stash');
    changed ||= action.edits && !aside && !stashes;
  }
  // What the task went on to mend was its work, and fails no longer.
  const latest = ({ command }: Baseline): TracedAction | undefined =>
    trace.findLast((action) => action.invocations.some((one) => commandOf(one, action) === command));
  return tally(baselines, ({ tool }) => tool)
    .slice(0, MOST_ROUTINES)
    .map((same) => same.find(({ failing }) => failing.length > 0) ?? same[0])
    .map((baseline) =>
      baseline.failing.length > 0 && latest(baseline)?.verdict === 'passed'
        ? { ...baseline, failing: [] }
        : baseline,
    );
}

/** Names what failed untouched in several tasks, until a later task sees the same command pass. Oldest first. */
export function baselineLesson(baselines: OfTask<Baseline>[]): Lesson | undefined {
  const standing = baselines.filter(({ command, failing }, i) => {
    const passedSince = baselines
      .slice(i + 1)
      .some((later) => later.failing.length === 0 && command.startsWith(later.command));
    return failing.length > 0 && !passedSince;
  });
  const recurring = tally(
    standing.flatMap(({ failing }) => unique(failing)),
    String,
  ).filter((same) => same.length >= LEAST_BASELINES);
  const names = recurring.slice(0, MOST_NAMED).map(([name]) => name);
  const met = standing.filter(({ failing }) => failing.some((name) => names.includes(name)));
  const [first] = met;
  if (!first || givesOrders(names.join('\n'))) return undefined;
  const [command = ''] = byFrequency(met.map((one) => one.command));
  const taskIds = met.map(({ taskId }) => taskId);
  return {
    signature: `baseline:${first.tool}`,
    text: `${code(command, 100)} fails before any change, at ${listed(names.map((name) => code(name, 100)))}. Do not take that for your own doing.`,
    triggers: [AT_START, `command:${first.tool}`],
    cost: 1,
    taskIds,
    provenBy: taskIds,
  };
}

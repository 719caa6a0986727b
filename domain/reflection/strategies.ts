import { byFrequency, tally, unique } from '../tally.js';
import type { Outcome } from '../tasks/task.js';
import { isShellTool, isThinkingTool } from '../tasks/tools.js';
import type { Invocation } from './invocation.js';
import type { HabitObservation, Observation } from './observation.js';
import { code } from './pitfalls.js';
import { quoteWord } from './shell.js';
import type { Move } from './trace.js';

/** Successes that must share a habit. Habits are common, so chance needs more ruling out than with failures. */
const RECURRING_SUCCESSES = 3;
/** The share of successes that must have taken a step, and the most that failures may. */
const USUAL = 0.75;
const RARE = 0.25;

type Habit = Observation<HabitObservation>;

/** How a task ran its tests or ordered its tool calls. Only a known outcome says whether that was good. */
export function habitsOf(trace: Move[], outcome: Outcome | null): Habit[] {
  if (outcome !== 'succeeded' && outcome !== 'failed') return [];
  const habit = (key: string, during: string, shell: boolean, before: string[]): Habit => ({
    signature: `habit:${key}`,
    detail: { kind: 'habit', during, shell, before: unique(before), succeeded: outcome === 'succeeded' },
  });

  const worked = trace.filter((move) => move.ok === true);
  const purposeful = worked
    .flatMap((move) => move.invocations)
    .filter(({ purpose }) => purpose !== undefined);
  const tests = tally(
    purposeful.filter(({ purpose }) => purpose === 'test'),
    ({ tool }) => tool,
  ).map((runs) => {
    const earlier = purposeful.slice(0, purposeful.lastIndexOf(runs.at(-1) ?? runs[0]));
    const steps = earlier.filter(({ purpose }) => purpose !== 'test' && purpose !== 'install');
    return habit(runs[0].tool, spell(runs[0]), true, steps.map(spell));
  });

  const isCall = ({ tool, edits, browses }: Move): boolean =>
    !(isShellTool(tool) || isThinkingTool(tool) || edits || browses);
  const tools = unique(worked.filter(isCall).map(({ tool }) => tool));
  return [...tests, ...tools.map((tool, i) => habit(tool, tool, false, tools.slice(0, i)))];
}

function spell({ env, head }: Invocation): string {
  return [...env.map(quoteWord), head].join(' ');
}

export interface Strategy {
  text: string;
  /** The command or tool that it recommends. */
  advice: string;
}

/** The strategy in one habit of a project's tasks, if it tells an agent something that it would not assume. */
export function strategyLesson(observations: HabitObservation[]): Strategy | undefined {
  const successes = observations.filter(({ succeeded }) => succeeded);
  const failures = observations.filter(({ succeeded }) => !succeeded);
  const [during] = byFrequency(successes.map((habit) => habit.during));
  if (during === undefined || successes.length < RECURRING_SUCCESSES) return undefined;

  const shell = successes.every((habit) => habit.shell);
  const took = (step: string, habits: HabitObservation[]): number =>
    habits.filter(({ before }) => before.includes(step)).length;
  const step = byFrequency(successes.flatMap(({ before }) => before)).find((candidate) => {
    const usual = took(candidate, successes) >= Math.max(RECURRING_SUCCESSES, successes.length * USUAL);
    // Every agent looks things up before it acts, so an order of calls counts only if failures skipped it.
    const contrasted =
      failures.length >= RECURRING_SUCCESSES && took(candidate, failures) <= failures.length * RARE;
    return usual && (shell || contrasted);
  });

  const strategy = (advice: string, deed: string): Strategy => ({
    advice,
    text: `Tasks that succeeded in this project ${deed}.`,
  });
  if (step) return strategy(step, `${shell ? 'ran' : 'called'} ${code(step)} before ${code(during)}`);
  return shell && isProjectOwn(during) ? strategy(during, `ran the tests with ${code(during)}`) : undefined;
}

/** A script, a target or a setting, as against an ecosystem's default such as `pytest` or `go test`. */
function isProjectOwn(command: string): boolean {
  return /(?:^| )[^/ ]\S*\/|=|:|\.\w+\b|^(?:make|just|task|tox|nox)\b| (?:run|exec) (?!test$)/.test(command);
}

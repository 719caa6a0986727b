import { tally } from '../tally.js';
import { MINUTE } from '../time.js';
import { findFailingSize, type Spend } from './failing-size.js';
import type { Anomaly } from './finding.js';

/** Longer than a slow build or test run, during which an agent reports nothing. */
export const SILENT_AFTER = 30 * MINUTE;
/** One call that fails this often in a row is being repeated, not debugged. */
export const STORM_REPEATS = 5;
const CITED_TASKS = 10;

export interface StuckTask {
  id: string;
  project: string;
  waitsForPerson: boolean;
  lastActivityAt: number;
}

/** A call that one task made again and again, with nothing between, and that failed each time. */
export interface Repetition {
  taskId: string;
  project: string;
  count: number;
  firstAt: number;
  lastAt: number;
}

export interface TaskFacts {
  stuck: StuckTask[];
  repetitions: Repetition[];
  spends: (Spend & { agentType: string })[];
}

/** What the task records show: for each project its stuck tasks and storms, and for each agent type its failing size. */
export function taskAnomalies({ stuck, repetitions, spends }: TaskFacts): Anomaly[] {
  return [
    ...tally(stuck, ({ project }) => project).map(stuckTasks),
    ...tally(repetitions, ({ project }) => project).map(retryStorm),
    ...tally(spends, ({ agentType }) => agentType).flatMap(
      (own) => findFailingSize(own[0].agentType, own) ?? [],
    ),
  ];
}

function stuckTasks(tasks: [StuckTask, ...StuckTask[]]): Anomaly {
  const times = tasks.map(({ lastActivityAt }) => lastActivityAt);
  const waiting = tasks.filter(({ waitsForPerson }) => waitsForPerson).length;
  return {
    kind: 'stuck-tasks',
    measure: 'stuck',
    subject: tasks[0].project,
    since: Math.min(...times),
    until: Math.max(...times),
    numbers: { count: tasks.length, waiting, silent: tasks.length - waiting },
    taskIds: tasks.slice(0, CITED_TASKS).map(({ id }) => id),
  };
}

function retryStorm(repetitions: [Repetition, ...Repetition[]]): Anomaly {
  const taskIds = tally(repetitions, ({ taskId }) => taskId).map(([{ taskId }]) => taskId);
  const counts = repetitions.map(({ count }) => count);
  return {
    kind: 'retry-storm',
    measure: 'repeats',
    subject: repetitions[0].project,
    since: Math.min(...repetitions.map(({ firstAt }) => firstAt)),
    until: Math.max(...repetitions.map(({ lastAt }) => lastAt)),
    numbers: {
      count: counts.reduce((sum, count) => sum + count),
      tasks: taskIds.length,
      most: Math.max(...counts),
    },
    taskIds: taskIds.slice(0, CITED_TASKS),
  };
}

import { z } from 'zod';
import { tally } from '../tally.js';
import { DAY } from '../time.js';
import { FEWEST_TASKS, type Lead, leader, type Tally, type Trial } from './evidence.js';
import { kindOfTask, TaskKind } from './task-kind.js';

const Sample = z.object({ tasks: z.int(), succeeded: z.int() });

export const Advice = z.object({
  key: z.string().describe('The key of the orchestrator memory that holds it'),
  topic: z.enum(['agent-type', 'time', 'day', 'order']),
  taskKind: TaskKind.nullable().describe('Null where it holds for tasks of all kinds'),
  choice: z.string().describe('The agent type, the hours, the days, or the kind of task to do first'),
  with: Sample,
  without: Sample,
  text: z.string(),
});
export type Advice = z.infer<typeof Advice>;

export interface FinishedTask {
  project: string;
  agentType: string;
  title: string;
  succeeded: boolean;
  startedAt: Date;
  /** False for an imported task that came with no times, whose start is only its arrival. */
  timed: boolean;
}

interface Case extends FinishedTask, Trial {
  kind: TaskKind;
  /** The kind of the task before it in its project. */
  after?: TaskKind;
}

/**
 * The chance of any advice on a topic where nothing makes a difference, shared among its questions.
 * Agent types are likely to differ, and hours and orders are not, so those need more proof.
 */
const RISK = { agentTypes: 0.05, times: 0.01, orders: 0.01 };
const HOURS_A_BLOCK = 6;
/** After longer than this, one task no longer follows another. */
const FOLLOWS_WITHIN = DAY;

const share = ({ tasks, succeeded }: Tally): string =>
  `${succeeded} of ${tasks} (${Math.round((100 * succeeded) / tasks)}%)`;
const named = (kind: string): string => (kind === 'other' ? 'tasks of no particular kind' : `${kind} tasks`);

/** What finished tasks, oldest first, bear out about whom to give work to, when, and in which order. */
export function adviceFrom(tasks: FinishedTask[]): Advice[] {
  const latest = new Map<string, Case>();
  const cases = tasks.map((task): Case => {
    const before = latest.get(task.project);
    const follows = before && task.startedAt.getTime() - before.startedAt.getTime() <= FOLLOWS_WITHIN;
    const kind = kindOfTask(task.title);
    const alike = `${task.project} ${kind} ${task.agentType}`;
    const next = { ...task, kind, alike, after: follows ? before.kind : undefined };
    latest.set(task.project, next);
    return next;
  });
  const kinds = tally(cases, ({ kind }) => kind);
  const shared = kinds.filter(
    (same) =>
      same.some(({ agentType }) => agentType !== same[0].agentType) && same.length >= 2 * FEWEST_TASKS,
  );
  return [
    ...shared.flatMap((same) => bestAgentType(same, RISK.agentTypes / shared.length)),
    ...bestTimes(cases.filter(({ timed }) => timed)),
    ...kinds.flatMap((same) => bestOrder(same, RISK.orders / kinds.length)),
  ];
}

function advice(
  topic: Advice['topic'],
  taskKind: TaskKind | null,
  lead: Lead | undefined,
  word: (choice: string, own: string, others: string) => string,
): Advice[] {
  if (!lead) return [];
  const { option: choice, ...samples } = lead;
  const key = `best ${topic}${taskKind ? ` for ${taskKind}` : ''}`;
  return [
    { key, topic, taskKind, choice, ...samples, text: word(choice, share(lead.with), share(lead.without)) },
  ];
}

function bestAgentType(cases: [Case, ...Case[]], risk: number): Advice[] {
  const [{ kind }] = cases;
  const byProject = cases.map((one) => ({ ...one, alike: one.project }));
  return advice(
    'agent-type',
    kind,
    leader(byProject, ({ agentType }) => agentType, risk),
    (agentType, own, others) =>
      `Give ${named(kind)} to the \`${agentType}\` agent type: it succeeded in ${own}, and other types in ${others}.`,
  );
}

function bestTimes(cases: Case[]): Advice[] {
  const hours = ({ startedAt }: Case): string => {
    const from = startedAt.getUTCHours() - (startedAt.getUTCHours() % HOURS_A_BLOCK);
    const [start, end] = [from, from + HOURS_A_BLOCK].map((hour) => `${hour}:00`.padStart(5, '0'));
    return `${start} to ${end} UTC`;
  };
  const days = ({ startedAt }: Case): string => (startedAt.getUTCDay() % 6 === 0 ? 'weekends' : 'weekdays');
  const word = (lead: string) => (when: string, own: string, others: string) =>
    `Schedule tasks ${lead} ${when}: those started then succeeded in ${own}, and the others in ${others}.`;
  return [
    ...advice('time', null, leader(cases, hours, RISK.times / 2), word('from')),
    ...advice('day', null, leader(cases, days, RISK.times / 2), word('on')),
  ];
}

/** A kind that follows itself, or no kind in particular, is no order that one could choose. */
function bestOrder(cases: [Case, ...Case[]], risk: number): Advice[] {
  const [{ kind }] = cases;
  if (kind === 'other') return [];
  return advice(
    'order',
    kind,
    leader(cases, ({ after }) => (after === kind || after === 'other' ? undefined : after), risk),
    (first, own, others) =>
      `Order ${named(first)} before ${named(kind)} in a project: those that came next succeeded in ${own}, and the others in ${others}.`,
  );
}

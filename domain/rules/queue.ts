import { tally } from '../tally.js';
import { DAY } from '../time.js';
import type { Origin } from './proposal.js';

/** A person's word counts for as much as the three tasks that prove a memory. */
const PERSON_WEIGHT = 3;

interface Weighed {
  taskId: string | null;
  author: string;
  byPerson: boolean;
}

/** Each task counts once, and so does each author of what names no task: saying it again adds nothing. */
export function weightOf(evidence: Weighed[]): number {
  return tally(evidence, ({ taskId, author }) => (taskId === null ? `by ${author}` : `in ${taskId}`))
    .map((same) => (same.some(({ byPerson }) => byPerson) ? PERSON_WEIGHT : 1))
    .reduce((sum, weight) => sum + weight, 0);
}

export const CAP_PERIOD = 7 * DAY;

/** Origins that share one weekly cap. People's feedback has its own, so that no busy agent crowds it out. */
export const CAPPED_TOGETHER: Origin[][] = [['agent', 'self-improver', 'memory'], ['feedback']];

/** Tasks that must use a memory with success before it is proposed. A rule costs every task, so three are too few. */
export const USEFUL_TASKS = 5;
/** A memory that misled more than this share of the tasks that applied it is no rule. */
const MOST_HARM = 0.2;

export function keepsProvingUseful({ useful, harmful }: { useful: number; harmful: number }): boolean {
  return useful >= USEFUL_TASKS && harmful <= MOST_HARM * (useful + harmful);
}

/** Every task pays for a rule in `global`, so most of them must have needed it. */
export function belongsInGlobal({ useful, tasks }: { useful: number; tasks: number }): boolean {
  return useful > tasks / 2;
}

import type { Memory, ResultKind } from '../memory/memory.js';
import { tally } from '../tally.js';

export interface Candidate {
  memory: Memory;
  why: string;
}

export type ResultCounts = Partial<Record<ResultKind, number>>;

/** How a lesson came to be considered. `match` is the only way that depends on the task's title. */
export type Ground =
  'pinned' | 'reach' | 'trigger' | 'start' | 'summary' | 'match' | 'hot' | 'established' | 'recent';

export interface Lesson extends Candidate {
  grounds: Ground[];
  /** Its score for the task's title, where it matches. */
  relevance: number;
  results: ResultCounts;
  /** The actions that a task loses to its mistake, where that is known. */
  cost?: number;
}

/** A full match counts for as much as the evidence of about fifty tasks. */
const RELEVANCE_WEIGHT = 4;
/** What is spent between a failure and its cure is partly the work itself, so it counts for less than how often it recurs. */
const COST_WEIGHT = 0.3;
const PROVEN_BONUS = 0.5;
const CONTESTED_PENALTY = 0.5;
/** A lesson about an error spares a failed step; one about a habit may only confirm what the agent would do. */
const PITFALL_BONUS = 0.5;
/** For each scope further from the task: its user, project, agent type, organisation. */
const DISTANCE_PENALTY = 0.1;
/** A reviewer's pin beats all else, and a lesson for this very file beats most. */
const GROUND_BONUS: Partial<Record<Ground, number>> = { pinned: 100, reach: 2, summary: 2, hot: 0.25 };
const RESULT_WEIGHTS: Record<ResultKind, number> = {
  'used-successfully': 0.5,
  ignored: -0.25,
  overridden: -0.75,
  corrected: -0.75,
  'contributed-to-failure': -1.5,
};

/** What applying a memory has come to. The tenth result of a kind says less than the first. */
export function resultsScore(results: ResultCounts): number {
  const counts: Partial<Record<string, number>> = results;
  return Object.entries(RESULT_WEIGHTS).reduce(
    (sum, [kind, weight]) => sum + weight * Math.log1p(counts[kind] ?? 0),
    0,
  );
}

function lessonScore({ memory, grounds, relevance, results, cost = 0 }: Lesson, scopes: string[]): number {
  const { taskCount, status, contested, signature, scope } = memory;
  const pitfall = signature !== null && !/^(?:habit|baseline|journal):/.test(signature);
  return [
    relevance * RELEVANCE_WEIGHT,
    Math.log1p(taskCount),
    Math.log1p(cost) * COST_WEIGHT,
    resultsScore(results),
    status === 'trial' ? 0 : PROVEN_BONUS,
    contested ? -CONTESTED_PENALTY : 0,
    pitfall ? PITFALL_BONUS : 0,
    -scopes.indexOf(scope) * DISTANCE_PENALTY,
    ...grounds.map((ground) => GROUND_BONUS[ground] ?? 0),
  ].reduce((sum, part) => sum + part);
}

/** Best first. `scopes` is nearest first. */
export function rankLessons(lessons: Lesson[], scopes: string[]): Lesson[] {
  return lessons
    .map((lesson) => ({ lesson, worth: lessonScore(lesson, scopes) }))
    .sort((a, b) => b.worth - a.worth || a.lesson.memory.createdAt.localeCompare(b.lesson.memory.createdAt))
    .map(({ lesson }) => lesson);
}

/** One lesson for each failure: the project's own says more than the agent type's. `scopes` is nearest first. */
export function nearestOfEach(memories: Memory[], scopes: string[]): Memory[] {
  return tally(memories, ({ signature, id }) => signature ?? id).map((same) =>
    same.reduce((best, other) => (scopes.indexOf(other.scope) < scopes.indexOf(best.scope) ? other : best)),
  );
}

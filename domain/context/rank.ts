import type { Memory } from '../memory/memory.js';
import type { ScoredMemory } from '../search/search.js';
import { tally } from '../tally.js';
import { plural } from '../text/clip.js';

export interface Candidate {
  memory: Memory;
  why: string;
}

/** A title is long and says much else, so a lesson that covers this share of it is about the task. */
const RELEVANT = 0.2;
/** A full match counts for as much as the evidence of about fifty tasks. */
const RELEVANCE_WEIGHT = 4;
const PROVEN_BONUS = 0.5;
/** A lesson about an error spares a failed step; one about a habit may only confirm what the agent would do. */
const PITFALL_BONUS = 0.5;

/** The lessons for a task, best first, from those that match its title and those that many tasks have met. */
export function rankLessons(matches: ScoredMemory[], hot: Memory[], scopes: string[]): Candidate[] {
  const scored = [
    ...matches
      .filter(({ score }) => score >= RELEVANT)
      .map(({ score, ...memory }) => ({
        memory,
        why: "It matches the task's title",
        worth: worth(memory, score),
      })),
    ...hot.map((memory) => ({ memory, why: whyHot(memory), worth: worth(memory, 0) })),
  ].sort((a, b) => b.worth - a.worth || a.memory.createdAt.localeCompare(b.memory.createdAt));
  const chosen = new Set(
    nearestOfEach(
      scored.map(({ memory }) => memory),
      scopes,
    ),
  );
  return scored.filter(({ memory }) => chosen.delete(memory));
}

function worth({ taskCount, status, signature }: Memory, relevance: number): number {
  const pitfall = signature !== null && !/^(?:habit|journal):/.test(signature);
  const bonus = (status === 'trial' ? 0 : PROVEN_BONUS) + (pitfall ? PITFALL_BONUS : 0);
  return relevance * RELEVANCE_WEIGHT + Math.log1p(taskCount) + bonus;
}

function whyHot({ taskCount, scope }: Memory): string {
  return taskCount > 0 ? `${plural(taskCount, 'task')} in ${scope} met it` : `It is proven for ${scope}`;
}

/** One lesson for each failure: the project's own says more than the agent type's. `scopes` is nearest first. */
export function nearestOfEach(memories: Memory[], scopes: string[]): Memory[] {
  return tally(memories, ({ signature, id }) => signature ?? id).map((same) =>
    same.reduce((best, other) => (scopes.indexOf(other.scope) < scopes.indexOf(best.scope) ? other : best)),
  );
}

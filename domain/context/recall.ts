import { z } from 'zod';
import { terms } from '../language/terms.js';
import { wordsUpTo } from '../parse.js';
import { ScoredMemory, ScoredTask } from '../search/search.js';
import { unique } from '../tally.js';
import { ContextRequest } from './context.js';

export const Layer = z.enum(['L0', 'L1', 'L2', 'L3', 'L4']);
export type Layer = z.infer<typeof Layer>;

export const LAYER_NAMES: Record<Layer, string> = {
  L0: 'global rules and preferences',
  L1: 'rules for this step or path',
  L2: 'the hot index',
  L3: 'past tasks and journals',
  L4: 'the whole store',
};

/** A cheaper layer ends the search, so it must match better than a search result has to. */
export const ANSWERS = 0.4;
/** Below this a match may share only half of a short question, and the other small layers may hold the better half. */
export const SETTLES = 0.6;
/** Beside such a match, those with this share of its score are part of the answer. */
const COMPARABLE = 0.6;
/** A task has many words, and holds half of a short question by chance. */
export const TASK_ANSWERS = 0.7;
export const ANSWERS_PER_PART = 3;
const MOST_PARTS = 8;

export const Recall = ContextRequest.pick({
  project: true,
  agentType: true,
  taskId: true,
  paths: true,
  steps: true,
  stage: true,
  operation: true,
}).extend({ query: wordsUpTo(10_000) });
export type Recall = z.infer<typeof Recall>;

export const RecalledPart = z.object({
  query: z.string(),
  layer: Layer.nullable().describe('The cheapest that answers it, or null where none does'),
  memories: z.array(ScoredMemory),
  tasks: z.array(ScoredTask),
});
export type RecalledPart = z.infer<typeof RecalledPart>;

/** The best matches of several layers, cheapest first, under the costliest layer that gave one. */
export function jointAnswer<T extends { score: number }>(
  layers: [Layer, T[]][],
): { layer: Layer; memories: T[] } | undefined {
  const ranked = layers.flatMap(([, matches]) => matches).sort((a, b) => b.score - a.score);
  const best = ranked[0]?.score ?? 0;
  const memories = ranked.filter(({ score }) => score >= best * COMPARABLE).slice(0, ANSWERS_PER_PART);
  const [layer] = layers.findLast(([, matches]) => matches.some((match) => memories.includes(match))) ?? [];
  return layer && best >= ANSWERS ? { layer, memories } : undefined;
}

const ASKING = 'how|what|which|where|when|why|who|is there|are there|do we|does|should|can (?:i|we)';
const SEAM = new RegExp(
  [
    String.raw`(?<=[?!;])\s+|(?<=[？！；。])|\n`,
    String.raw`(?<=[^\s.]{2}\.)\s+(?=\p{Lu})`,
    ',? (?:and then|and also|as well as) |, (?:and|then|also|plus) ',
    `(?:,| and) (?=(?:${ASKING}|I) )`,
  ].join('|'),
  'u',
);

/** Splits a compound request at sentences, list items and joined questions. "Build and test" stays whole. */
export function splitRequest(request: string): string[] {
  const found = request
    .replace(/[^\S\n]+/g, ' ')
    .split(SEAM)
    .map((part) => part.trim().replace(/^(?:[-*•]|\d+[.)]|and|also,?|then) |[;,；]$/gi, ''))
    .filter((part) => terms(part).length > 0);
  const parts = unique(found);
  if (parts.length === 0) return [request];
  if (parts.length <= MOST_PARTS) return parts;
  return [...parts.slice(0, MOST_PARTS - 1), parts.slice(MOST_PARTS - 1).join(' ')];
}

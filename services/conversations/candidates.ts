import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_MODEL } from '../../adapters/embedder/download.js';
import type { Embedder } from '../../adapters/embedder/embedder.js';
import {
  isDictated,
  isForeign,
  isWorthAsking,
  lastingByBoth,
  lastingByWords,
  withClauses,
} from '../../domain/corrections/classifier.js';

/** Only the likeliest sentences by their words are embedded, at a few milliseconds each. */
const MOST_EMBEDDED = 3;
/** Well within a hook's wait. An embedder that is still loading takes longer, and the words decide alone. */
const EMBEDDER_WAIT_MS = 200;

/** Whether a prompt's sentences may hold a lasting instruction, which an agent or a model should then judge. */
export async function mayInstruct(
  { embedder }: { embedder?: Embedder },
  sentences: string[],
  waitMs = EMBEDDER_WAIT_MS,
): Promise<boolean> {
  if (sentences.some(isDictated)) return true;
  if (isForeign(sentences.filter((sentence) => !/[?？]$/.test(sentence)).join(' '))) return true;
  const likeliest = sentences
    .flatMap(withClauses)
    .map((text) => ({ text, score: lastingByWords(text) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_EMBEDDED);
  const verdicts = await Promise.all(
    likeliest.map(async ({ text, score }) => {
      const vector = await vectorOf(embedder, text, waitMs);
      return isWorthAsking(text, vector ? lastingByBoth(text, vector) : score);
    }),
  );
  return verdicts.includes(true);
}

/** The weights fit the local model alone. So no prompt is ever sent to another server for this. */
async function vectorOf(
  embedder: Embedder | undefined,
  text: string,
  waitMs: number,
): Promise<number[] | undefined> {
  if (embedder?.name !== LOCAL_MODEL || !embedder.reads(text)) return undefined;
  const vectors = embedder.embed([text]).catch(() => []); // `health` reports an embedder that is down.
  const [vector] = await Promise.race([vectors, sleep(waitMs, [], { ref: false })]);
  return vector;
}

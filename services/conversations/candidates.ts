import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_MODEL } from '../../adapters/embedder/download.js';
import type { Embedder } from '../../adapters/embedder/embedder.js';
import { mayHoldInstruction } from '../../domain/corrections/classifier.js';

/** Well within a hook's wait. An embedder that is still loading takes longer, and the words decide alone. */
const EMBEDDER_WAIT_MS = 200;

/** Whether a prompt's sentences may hold a lasting instruction, which an agent or a model should then judge. */
export function mayInstruct(
  { embedder }: { embedder?: Embedder },
  sentences: string[],
  waitMs = EMBEDDER_WAIT_MS,
): Promise<boolean> {
  return mayHoldInstruction(sentences, (text) => vectorOf(embedder, text, waitMs));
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

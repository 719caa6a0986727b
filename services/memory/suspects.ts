// The part of finding a clash that asks the embedder and the model. It takes time, so it runs before any transaction.
import { once } from 'node:events';
import { EmbedderFailure } from '../../adapters/embedder/embedder.js';
import {
  CLASH_INSTRUCTIONS,
  clashPrompt,
  ModelClashes,
  reasonFor,
} from '../../domain/rules/model-clashes.js';
import { seemOpposed, stanceOf } from '../../domain/rules/opposition.js';
import { similarityTo } from '../../domain/rules/similarity.js';
import { likenessOf, vectorBytes } from '../../domain/search/vectors.js';
import { oneLine } from '../../domain/text/clip.js';
import { redactAndClip } from '../../domain/text/redact.js';
import { SECOND } from '../../domain/time.js';
import { cosines } from '../store/cosines.js';
import type { Deps } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';
import { askWithinBudget, ModelFailure } from '../store/model-budget.js';

export type Judges = Pick<Deps, 'db' | 'now' | 'log' | 'policy' | 'embedder' | 'model'>;

/** A directive that may contradict another, in the words that were judged. */
export interface Suspect {
  id: string;
  text: string;
  /** The model's reason, if it was the model that found it. */
  why?: string;
}

/** How many neighbours are judged. A longer list costs more, and a small model loses its place in it. */
const NEAREST = 8;
const WHY_CHARACTERS = 300;

/** How long a reviewer is kept waiting for the model in one request. */
export const judgingDeadline = (): AbortSignal => AbortSignal.timeout(30 * SECOND);

/** Those of `others` that seem to contradict `text`, which is redacted. It does without an embedder or model that fails. */
export async function suspectsAmong(
  deps: Judges,
  { org, text }: { org: string; text: string },
  others: Suspect[],
  signal = judgingDeadline(),
): Promise<Suspect[]> {
  if (others.length === 0) return [];
  const [likeness, similarityOf] = [await likenessesTo(deps, text, others), similarityTo(text)];
  const nearest = others
    .map((other) => ({ ...other, nearness: likeness.get(other.id) ?? similarityOf(other.text) }))
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, NEAREST);
  const [stance, answer] = [stanceOf(text), await askModel(deps, org, text, nearest, signal)];
  return nearest.flatMap(({ id, text }, i): Suspect[] => {
    const why = reasonFor(answer, i);
    if (why !== undefined) return [{ id, text, why: oneLine(redactAndClip(why, WHY_CHARACTERS)) }];
    return seemOpposed(stance, stanceOf(text), likeness.get(id)) ? [{ id, text }] : [];
  });
}

/** By id, for those that have a vector. */
async function likenessesTo(
  { db, embedder }: Judges,
  text: string,
  others: Suspect[],
): Promise<Map<string, number>> {
  if (!embedder?.reads(text)) return new Map();
  try {
    const [[vector = []], space] = [await embedder.embed([text]), await embedder.space()];
    const ids = others.map(({ id }) => id);
    const rows = await db.queries.$queryRaw<{ id: string; cosine: number }[]>(
      cosines({ space, vector: vectorBytes(vector) }, ids),
    );
    return new Map(rows.map(({ id, cosine }) => [id, likenessOf(cosine, space.baseline)]));
  } catch (error) {
    if (error instanceof EmbedderFailure) return new Map();
    throw error;
  }
}

async function askModel(
  deps: Judges,
  org: string,
  text: string,
  others: Suspect[],
  signal: AbortSignal,
): Promise<ModelClashes> {
  const { model } = deps;
  if (!model || signal.aborted) return { conflicts: [] };
  try {
    const asked = askWithinBudget(deps, model, {
      instructions: CLASH_INSTRUCTIONS,
      prompt: clashPrompt(text, others, model.promptCharacters),
      schema: ModelClashes,
      signal,
    });
    // A call that waits its turn behind another does not hear the signal.
    const answer = await Promise.race([
      asked,
      once(signal, 'abort').then(() => Promise.reject(signal.reason)),
    ]);
    await clearDiagnosis(deps, org, 'model');
    return answer;
  } catch (error) {
    if (signal.aborted) deps.log.warn({ org }, 'The model took too long to judge a clash');
    else if (error instanceof ModelFailure) await recordDiagnosis(deps, org, 'model', error.message);
    else throw error;
    return { conflicts: [] };
  }
}

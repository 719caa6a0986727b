import { messageOf } from '../../domain/errors.js';
import { baselineOf, UNRELATED_TEXTS, unitVector } from '../../domain/search/vectors.js';
import { head } from '../../domain/text/clip.js';
import { SECOND } from '../../domain/time.js';
import { sha256 } from '../crypto.js';

/** What the local model and an OpenAI-compatible server each provide. */
export interface EmbeddingModel {
  name: string;
  embed(texts: string[]): Promise<number[][]>;
  /** False for a script that the model never learned, all of whose texts look alike to it. */
  reads(text: string): boolean;
  close(): void;
}

/** The vectors of one model at one size. Those of two spaces are never compared. */
export interface Space {
  /** Hexadecimal, so that it can name an index. */
  id: string;
  dimensions: number;
  /** The cosine of texts that have nothing in common, which is near 0 for some models and 0.7 for others. */
  baseline: number;
}

export interface Embedder extends EmbeddingModel {
  /** Unit vectors. Once it has failed it rejects at once, until a check in the background finds it back. */
  embed(texts: string[]): Promise<number[][]>;
  /** The space of the latest vectors. */
  space(): Promise<Space>;
}

/** Its message is ours, never a server's, which may quote the text. */
export class EmbedderFailure extends Error {
  override readonly name = 'EmbedderFailure';

  constructor(
    message: string,
    /** The model works, but refused one of these texts. */
    readonly textRefused = false,
  ) {
    super(message);
  }
}

/** Small models read no further than this, and large ones blur a longer text. */
const MOST_CHARACTERS = 2_000;
const CHECK_EVERY = 2 * SECOND;

export function openEmbedder(model: EmbeddingModel): Embedder {
  let known: Space | undefined;
  let outage: { failure: EmbedderFailure; checkAt: number } | undefined;

  async function ask(texts: string[]): Promise<number[][]> {
    try {
      const vectors = await model.embed(texts.map((text) => head(text, MOST_CHARACTERS)));
      outage = undefined;
      if (vectors[0]?.length !== known?.dimensions) known = undefined;
      return vectors.map(unitVector);
    } catch (error) {
      const failure = error instanceof EmbedderFailure ? error : new EmbedderFailure(messageOf(error));
      if (outage || !failure.textRefused) outage = { failure, checkAt: Date.now() + CHECK_EVERY };
      throw failure;
    }
  }

  function refuseInOutage(): void {
    if (!outage) return;
    const { message } = outage.failure;
    if (Date.now() >= outage.checkAt) {
      outage.checkAt = Number.POSITIVE_INFINITY;
      ask(UNRELATED_TEXTS.slice(0, 1)).catch(() => {});
    }
    throw new EmbedderFailure(message);
  }

  return {
    ...model,
    async embed(texts) {
      refuseInOutage();
      return texts.length > 0 ? ask(texts) : [];
    },
    async space() {
      refuseInOutage();
      if (known) return known;
      const vectors = await ask(UNRELATED_TEXTS);
      const dimensions = vectors[0]?.length ?? 0;
      const id = sha256(`${model.name}/${dimensions}`).slice(0, 16);
      known = { id, dimensions, baseline: baselineOf(vectors) };
      return known;
    },
  };
}

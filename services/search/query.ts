import { EmbedderFailure } from '../../adapters/embedder/embedder.js';
import { queryTerms } from '../../domain/language/terms.js';
import { MOST_QUERY_TERMS } from '../../domain/search/keywords.js';
import { vectorBytes } from '../../domain/search/vectors.js';
import { head } from '../../domain/text/clip.js';
import { redactAndClip } from '../../domain/text/redact.js';
import type { Embedded } from '../store/cosines.js';
import type { Deps } from '../store/deps.js';

const QUERY_CHARACTERS = 2_000;

export interface Meaning extends Embedded {
  /** Has every vector read, however many. The quicker ways are measured against this. */
  exact?: boolean;
}

export interface Query {
  terms: string[];
  /** Still on its way while the terms are looked up. It gives nothing where search must go by keywords. */
  meaning?: Promise<Meaning | undefined>;
}

export function keywordQuery(text: string): Query {
  return { terms: queryTerms(head(text, QUERY_CHARACTERS)).slice(0, MOST_QUERY_TERMS) };
}

export function queryFor(deps: Pick<Deps, 'embedder' | 'log'>, text: string): Query {
  return { meaning: meaningOf(deps, redactAndClip(text, QUERY_CHARACTERS)), ...keywordQuery(text) };
}

async function meaningOf(
  { embedder, log }: Pick<Deps, 'embedder' | 'log'>,
  text: string,
): Promise<Meaning | undefined> {
  if (!embedder?.reads(text)) return undefined;
  try {
    const [vector] = await embedder.embed([text]);
    const space = await embedder.space();
    return vector?.length === space.dimensions ? { space, vector: vectorBytes(vector) } : undefined;
  } catch (err) {
    if (!(err instanceof EmbedderFailure)) log.error({ err }, 'A query could not be embedded');
    return undefined;
  }
}

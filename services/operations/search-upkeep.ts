import { EmbedderFailure } from '../../adapters/embedder/embedder.js';
import type { SearchHealth } from '../../domain/search/search.js';
import { clearLapsedProviders } from '../context/providers.js';
import { indexTasks, unindexed } from '../context/search-tasks.js';
import { indexSpace } from '../search/vectors.js';
import type { Deps, Store } from '../store/deps.js';
import { embedBacklog } from '../store/embed.js';

/** Gives the chore that catches the index up. Each call does a page, and is true if there may be more. */
export function searchUpkeep(deps: Store): () => Promise<boolean> {
  let indexed: string | undefined;
  return async () => {
    await clearLapsedProviders(deps);
    const [waiting] = await deps.db.queries.$queryRaw<{ org: string }[]>`
      SELECT org FROM "TaskTerms" WHERE ${unindexed(deps)} LIMIT 1`;
    const moreTasks = waiting !== undefined && (await indexTasks(deps, waiting.org));
    const { embedder } = deps;
    if (!embedder) return moreTasks;
    const space = await embedder.space();
    if (space.id !== indexed) await indexSpace(deps.db, space);
    indexed = space.id;
    return (await embedBacklog(deps, embedder)) || moreTasks;
  };
}

export async function searchHealth(
  { db, embedder }: Pick<Deps, 'db' | 'embedder'>,
  org: string,
): Promise<SearchHealth> {
  if (!embedder) return { embeddings: null, failure: null, unembedded: 0 };
  const waiting = (...spaces: (string | { lt: string } | { gt: string })[]): Promise<number> =>
    db.queries.embedding.count({ where: { org, OR: spaces.map((space) => ({ space })) } });
  try {
    const { id } = await embedder.space();
    // An index can skip to these two ranges, but not to all that differs.
    return { embeddings: embedder.name, failure: null, unembedded: await waiting({ lt: id }, { gt: id }) };
  } catch (error) {
    if (!(error instanceof EmbedderFailure)) throw error;
    return { embeddings: embedder.name, failure: error.message, unembedded: await waiting('') };
  }
}

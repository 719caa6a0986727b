import { type Identity, mayUseScope, requireScope } from '../../domain/access.js';
import type { Reader } from '../../domain/context/reader.js';
import { Refusal } from '../../domain/errors.js';
import type { Provider } from '../../domain/providers.js';
import { unlessUnrelated } from '../../domain/search/fusion.js';
import { DEFAULT_LIMIT, type ScoredMemory, type Search } from '../../domain/search/search.js';
import { matchMemories } from '../search/match.js';
import { type Query, queryFor } from '../search/query.js';
import type { Deps, Store } from '../store/deps.js';
import { recordAfterReply } from './deliveries.js';
import { fromProviders } from './providers.js';
import { askingTask, loadFor, readerFor } from './reader.js';

/** Searches the scopes named; else those of the project, agent type or task; else all that the caller may use. */
export async function search(
  deps: Store,
  who: Identity,
  request: Search,
): Promise<{ results: ScoredMemory[]; unavailable?: Provider[] }> {
  for (const scope of request.scopes ?? []) requireScope(who, scope);
  const query = queryFor(deps, request.query);
  const task = await askingTask(deps, who, request);
  const placed = task ?? request.project ?? request.agentType;
  const scopes = request.scopes ?? (placed ? undefined : await everyScope(deps, who));
  const reader = await readerFor(deps, deps.db.queries, who, { ...request, scopes }, task);

  const { found, unavailable } = await fromProviders(deps, reader, (part) =>
    findMemories(deps, part, query, request.limit ?? DEFAULT_LIMIT),
  );
  if (found.length === 0) throw new Refusal('UNAVAILABLE', 'Memory could not be read.', { unavailable });
  const results = found.flat();
  const delivered = results.map(({ id }) => ({ id, whyApplied: 'It matched a search' }));
  if (!request.preview) recordAfterReply(deps, reader, 'search', delivered);
  return { results, ...(unavailable.length > 0 && { unavailable }) };
}

/** The memories that answer a query, best first, or none. */
export async function findMemories(
  { db }: Pick<Deps, 'db'>,
  reader: Reader,
  query: Query,
  limit: number,
): Promise<ScoredMemory[]> {
  return loadFor(db.direct, reader, unlessUnrelated(await matchMemories(db, reader, query, limit)));
}

async function everyScope({ db }: Pick<Deps, 'db'>, who: Identity): Promise<string[]> {
  const where = { org: who.org, NOT: { name: { startsWith: 'tasks:' } } };
  const corpora = await db.queries.corpus.findMany({ where, select: { name: true } });
  return corpora.map(({ name }) => name).filter((scope) => mayUseScope(who, scope));
}

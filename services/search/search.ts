import { Prisma, type Queries } from '../../adapters/database/database.js';
import { type Identity, mayUseScope, requireScope } from '../../domain/access.js';
import { LIVE_STATUSES } from '../../domain/memory/memory.js';
import { scopesFor, userScope } from '../../domain/scopes.js';
import type { ScoredMemory, Search } from '../../domain/search/search.js';
import { searchTerms } from '../../domain/text/terms.js';
import { recordDeliveries } from '../context/deliveries.js';
import type { Deps } from '../deps.js';
import { memoryViews } from '../memory/views.js';
import { findOwnTask } from '../tasks/rows.js';
import { type Caller, transact } from '../write.js';

const DEFAULT_LIMIT = 10;
const MOST_QUERY_TERMS = 64;
/** BM25's usual settings. A memory is short, so each of its terms counts once. */
const [K1, B] = [1.2, 0.75];

/** Searches the scopes named; else those of the project, agent type or task; else all that the caller may use. */
export function search(deps: Deps, caller: Caller, request: Search): Promise<ScoredMemory[]> {
  for (const scope of request.scopes ?? []) requireScope(caller, scope);
  return transact(deps, async (work) => {
    const task = request.taskId ? await findOwnTask(work.tx, caller, request.taskId) : undefined;
    const { project = task?.project, agentType = task?.agentType, query, limit = DEFAULT_LIMIT } = request;
    const scopes =
      request.scopes ??
      (project || agentType ? scopesFor({ user: caller.user, project, agentType }) : undefined);
    const results = await keywordSearch(work.tx, caller, { query, scopes, project, limit });
    await recordDeliveries(
      work,
      caller.org,
      task?.id,
      'search',
      results.map(({ id }) => ({ id, whyApplied: 'It matched a search' })),
    );
    return results;
  });
}

interface KeywordQuery {
  query: string;
  scopes?: string[];
  project?: string;
  kinds?: string[];
  limit: number;
}

/** BM25 over our own terms. A score is the share of the query's weight that a memory of average length matches. */
export async function keywordSearch(
  queries: Queries,
  who: Identity,
  request: KeywordQuery,
): Promise<ScoredMemory[]> {
  const terms = searchTerms(request.query).slice(0, MOST_QUERY_TERMS);
  if (terms.length === 0) return [];
  const within = searched(who, request);
  const hits = await queries.$queryRaw<{ id: string; score: number }[]>`
    WITH corpus AS (
      SELECT count(*)::float8 AS size, avg(cardinality(terms))::float8 AS length FROM "Memory" WHERE ${within}
    ), matches AS (
      SELECT id, term, cardinality(terms) AS length FROM "Memory", unnest(terms) AS term
      WHERE ${within} AND terms && ${terms}::text[] AND term = ANY(${terms}::text[])
    ), weights AS (
      SELECT term, ln(1 + (size - greatest(count(id), 1) + 0.5) / (greatest(count(id), 1) + 0.5)) AS idf
      FROM corpus, unnest(${terms}::text[]) AS term LEFT JOIN matches USING (term) GROUP BY term, size
    )
    SELECT id, sum(idf * (1 + ${K1}::float8) / (1 + ${K1}::float8 * (1 - ${B}::float8 * (1 - matches.length / corpus.length))))
      / (SELECT sum(idf) FROM weights) AS score
    FROM matches JOIN weights USING (term), corpus
    GROUP BY id ORDER BY score DESC, id LIMIT ${request.limit}`;

  const scores = new Map(hits.map(({ id, score }) => [id, score]));
  const memories = await memoryViews(
    queries,
    await queries.memory.findMany({ where: { id: { in: [...scores.keys()] } } }),
  );
  return memories
    .map((memory) => ({ ...memory, score: scores.get(memory.id) ?? 0 }))
    .sort((a, b) => b.score - a.score);
}

function searched(who: Identity, { scopes, project, kinds }: KeywordQuery): Prisma.Sql {
  const usable = Prisma.sql`(scope = ${userScope(who.user)} OR scope NOT LIKE 'user:%')
    AND (scope <> 'orchestrator' OR ${mayUseScope(who, 'orchestrator')})`;
  const conditions = [
    Prisma.sql`org = ${who.org} AND status = ANY(${LIVE_STATUSES}::text[])`,
    scopes ? Prisma.sql`scope = ANY(${scopes}::text[])` : usable,
    ...(project ? [Prisma.sql`(project IS NULL OR project = ${project})`] : []),
    ...(kinds ? [Prisma.sql`kind = ANY(${kinds}::text[])`] : []),
  ];
  return Prisma.join(conditions, ' AND ');
}

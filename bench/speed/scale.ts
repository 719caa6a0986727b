import type { Database } from '../../adapters/database/database.js';
import { Prisma } from '../../adapters/database/database.js';
import type { Space } from '../../adapters/embedder/embedder.js';
import { openLog, STDERR } from '../../adapters/log.js';
import { warn } from '../../cli/output.js';
import { DEFAULT_ORG } from '../../domain/access.js';
import type { Reader } from '../../domain/context/reader.js';
import { median } from '../../domain/logs/statistics.js';
import { projectScope } from '../../domain/scopes.js';
import { vectorBytes, vectorText } from '../../domain/search/vectors.js';
import { batches, sum } from '../../domain/tally.js';
import { databaseFor } from '../../server/database.js';
import { embedderFor } from '../../server/embeddings.js';
import type { Undo } from '../../server/lifetime.js';
import { readSettings } from '../../server/settings.js';
import { findMemories } from '../../services/context/search.js';
import { wordingOf } from '../../services/memory/wording.js';
import { keywordQuery } from '../../services/search/query.js';
import { indexSpace, nearest } from '../../services/search/vectors.js';
import type { Document } from '../contenders/contender.js';
import { type Embeddings, startEmbeddings } from '../contenders/embeddings.js';
import { mean } from '../data.js';
import { embedCorpus, queriesFor, readCorpus, SET } from './corpus.js';
import type { Figure } from './figure.js';
import type { Options } from './options.js';
import { type Server, sharing, startDatabases, startOnPostgres } from './servers.js';
import { inTurns } from './timing.js';

const TIMES = 10;
const RESULTS = 10;
const CHECKED_QUERIES = 100;
const PAGE = 500;

interface Scope {
  project: string;
  documents: Document[];
}

/** Searches one store and another of ten times its size, which also holds two small scopes. */
export async function timeAtScale({ memories }: Options, undo: Undo): Promise<Figure[]> {
  const embeddings = await startEmbeddings(undo);
  const sizes = [TIMES * memories, memories / 2, memories / 20].map(Math.ceil);
  const rest = await readCorpus(sizes.reduce((sum, size) => sum + size));
  await embedCorpus(embeddings, rest);
  const few = { project: SET, documents: rest.slice(0, memories) };
  const scopes = sizes.map((size, i) => ({
    project: i ? `small-${i}` : SET,
    documents: rest.splice(0, size),
  }));

  const newDatabase = await startDatabases(undo);
  const small = await filledServer(await newDatabase(), [few], embeddings, undo);
  const large = await filledServer(await newDatabase(), scopes, embeddings, undo);
  const searches = [{ store: small, ...few }, ...scopes.map((scope) => ({ store: large, ...scope }))];
  warn('Searching…');
  const times = await inTurns(
    searches.map(({ store, project, documents }) => {
      const queries = queriesFor(documents);
      return {
        call: (turn) => store.client.search({ project, query: queries[turn % queries.length] ?? '' }),
      };
    }),
  );
  const [base = 0, ...medians] = times.map(median);

  const found = await resultsIn(large, scopes, embeddings, false);
  const exact = await resultsIn(large, scopes, embeddings, true);
  return [
    { name: `Search of ${memories} memories, PostgreSQL`, value: base, unit: 'ms' },
    ...scopes.flatMap(({ documents }, i): Figure[] => [
      { name: `  of ${documents.length} in the large store`, value: medians[i] ?? 0, unit: 'ms' },
      { name: '    ÷ the first', value: (medians[i] ?? 0) / base, unit: 'times', target: { most: 1.2 } },
      kept("    keeps of the exact scan's results", found[i]?.results, exact[i]?.results),
      kept('    and of its nearest vectors alone', found[i]?.vectors, exact[i]?.vectors),
    ]),
  ];
}

function kept(name: string, found: string[][] = [], exact: string[][] = []): Figure {
  const hits = exact.flatMap((ids, i) => ids.map((id) => Number(found[i]?.includes(id))));
  return { name, value: 100 * mean(hits), unit: '%', target: { least: 95 } };
}

interface Store extends Server {
  db: Database;
  space: Space;
}

/** For each scope and query, the ids of the first results, and those of the nearest vectors. */
async function resultsIn(
  { db, space }: Store,
  scopes: Scope[],
  embeddings: Embeddings,
  exact: boolean,
): Promise<Record<'results' | 'vectors', string[][]>[]> {
  const all = scopes.map(() => ({ results: [] as string[][], vectors: [] as string[][] }));
  const stored = sum(scopes.map(({ documents }) => documents.length));
  for (const [i, { project, documents }] of scopes.entries()) {
    const [org, scope] = [DEFAULT_ORG, projectScope(project)];
    const reader: Reader = { org, user: 'me', project, scopes: [scope], learned: 'all' };
    const where = Prisma.sql`org = ${org} AND scope = ${scope}`;
    const among = { where, size: documents.length, stored, count: 4 * RESULTS };
    for (const text of queriesFor(documents).slice(0, CHECKED_QUERIES)) {
      const meaning = { space, vector: vectorBytes((await embeddings.embed([text])).flat()), exact };
      const query = { ...keywordQuery(text), meaning: Promise.resolve(meaning) };
      const results = await findMemories({ db }, reader, query, RESULTS);
      const near = await db.queries.$queryRaw<{ id: string }[]>`
        SELECT id FROM (${nearest(meaning, among)}) near ORDER BY cosine DESC LIMIT ${RESULTS}`;
      all[i]?.results.push(results.map(({ id }) => id));
      all[i]?.vectors.push(near.map(({ id }) => id));
    }
  }
  return all;
}

/** The rows are those that the gate would write. They go in with SQL, since the gate would take a quarter of an hour. */
async function filledServer(
  url: string,
  scopes: Scope[],
  embeddings: Embeddings,
  undo: Undo,
): Promise<Store> {
  const settings = readSettings({ ...sharing(embeddings), LESSONLOOP_DATABASE_URL: url });
  const db = await databaseFor(settings, openLog(STDERR, 'error'));
  undo.push(db.close);
  const space = await embedderFor(settings)?.space();
  if (!space) throw new Error('There is no embedder.');
  for (const { project, documents } of scopes) {
    warn(`Storing ${documents.length} memories…`);
    for (const page of batches(documents, PAGE))
      await insert(db, projectScope(project), page, embeddings, space);
  }
  await db.queries.$executeRaw`VACUUM ANALYZE`;
  await indexSpace(db, space);
  await db.queries.$executeRaw`CHECKPOINT`;
  return { ...(await startOnPostgres(url, sharing(embeddings), undo)), db, space };
}

async function insert(
  { queries }: Database,
  scope: string,
  documents: Document[],
  { known }: Embeddings,
  space: Space,
): Promise<void> {
  const rows = JSON.stringify(documents.map(({ id, text }) => ({ id, ...wordingOf('insight', { text }) })));
  await queries.$executeRaw`
    WITH stored AS (
      INSERT INTO "Memory" (id, title, text, "textHash", terms, org, scope, kind, status, owner, "sourceType",
        citations, tags, paths, operations, stages, "createdAt", "updatedAt")
      SELECT *, ${DEFAULT_ORG}, ${scope}, 'insight', 'proven', 'me', 'person', '[]', '{}', '{}', '{}', '{}', now(), now()
      FROM json_to_recordset(${rows}::json) AS given(id text, title text, text text, "textHash" text, terms text[])
      RETURNING id
    ) INSERT INTO "Source" ("memoryId", type, ref, "createdAt") SELECT id, 'user', 'me', now() FROM stored`;
  const vectors = documents.map(({ text }) => vectorText([...(known.get(text) ?? [])]));
  await queries.$executeRaw`
    UPDATE "Embedding" SET vector = made.vector::vector, space = ${space.id}
    FROM unnest(${documents.map(({ id }) => id)}::text[], ${vectors}::text[]) AS made(id, vector) WHERE "memoryId" = made.id`;
}

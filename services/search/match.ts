import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Database, Prisma } from '../../adapters/database/database.js';
import type { Reader } from '../../domain/context/reader.js';
import { type Comparison, fuse, type Match } from '../../domain/search/fusion.js';
import { planKeywords } from '../../domain/search/keywords.js';
import { likenessOf } from '../../domain/search/vectors.js';
import { IS_LIVE } from '../memory/read.js';
import { cosines } from '../store/cosines.js';
import { countCorpus, probed, scored } from './keywords.js';
import type { Meaning, Query } from './query.js';
import { nearest } from './vectors.js';

const { sql } = Prisma;

/** Words and meaning each put forward at least this many, and all are then compared both ways. */
const SHORTLIST = 40;

/** The reader's memories that match a query, best first. */
export async function matchMemories(
  db: Database,
  reader: Reader,
  query: Query,
  limit: number,
): Promise<Match[]> {
  const { org, scopes, learned } = reader;
  await nextTurn(); // A request to an embedding server is the longer wait, and leaves only at the loop's next turn.
  const corpus = await countCorpus(db.direct, org, scopes, query.terms);
  if (corpus.documents === 0) return [];
  const plan = planKeywords(query.terms, corpus);
  const count = Math.max(SHORTLIST, limit);

  const inScopes = sql`org = ${org} AND scope = ANY(${scopes}::text[])`;
  const table = sql`
    SELECT id, terms, org, project, kind, status, contested FROM "Memory" WHERE ARRAY[scope] && ${scopes}::text[]`;
  const holders = probed(table, sql`org = ${org} AND ${readableBy(reader)}`, plan, corpus);
  const byWords = await db.direct.$queryRaw<Comparison[]>`
    ${scored(holders, plan)} ORDER BY keyword DESC, id LIMIT ${count}`;
  const meaning = await query.meaning;
  if (!meaning) return fuse(byWords).slice(0, limit);

  // Most of a scope may be barred to such a reader, and would crowd out the rest.
  const alsoReadable = sql`AND EXISTS (SELECT FROM "Memory" WHERE id = e."memoryId" AND ${readableBy(reader)})`;
  const where = sql`${inScopes} ${learned === 'all' ? Prisma.empty : alsoReadable}`;
  const near = nearest(meaning, { where, size: corpus.documents, stored: corpus.stored, count });
  const byMeaning = await db.direct.$queryRaw<Measured[]>`
    SELECT words.*, cosine FROM (${near}) near,
      LATERAL (${scored(sql`SELECT id, terms FROM "Memory" WHERE id = near.id AND ${readableBy(reader)}`, plan)}) words
    UNION ALL SELECT id, NULL, NULL, cosine FROM (${cosines(meaning, idsOf(byWords))}) shortlisted`;
  return fuse(joined(byWords, byMeaning, meaning)).slice(0, limit);
}

/** How well some given memories match a query, on the same scale. */
export async function matchAmong(
  db: Database,
  reader: Reader,
  query: Query,
  ids: string[],
): Promise<Match[]> {
  if (ids.length === 0) return [];
  const plan = planKeywords(
    query.terms,
    await countCorpus(db.direct, reader.org, reader.scopes, query.terms),
  );
  const byWords = await db.direct.$queryRaw<Comparison[]>(
    scored(sql`SELECT id, terms FROM "Memory" WHERE id = ANY(${ids}::text[])`, plan),
  );
  const meaning = await query.meaning;
  return fuse(
    meaning
      ? joined(byWords, await db.direct.$queryRaw<Measured[]>(cosines(meaning, ids)), meaning)
      : byWords,
  );
}

/** Only narrows the search. `whyWithheld` has the last word. */
function readableBy({ project, learned }: Reader): Prisma.Sql {
  const standing = sql`kind IN ('rule', 'preference') OR status = 'enforced'`;
  const trusted = {
    all: sql`true`,
    proven: sql`status = 'proven' AND NOT contested`,
    none: sql`kind = 'procedure'`,
  };
  return sql`${IS_LIVE} AND (${standing} OR ${trusted[learned]})
    ${project ? sql`AND (project IS NULL OR project = ${project})` : Prisma.empty}`;
}

const idsOf = (rows: Comparison[]): string[] => rows.map(({ id }) => id);

/** A memory's cosine, with its keyword scores unless those are known. */
type Measured = { id: string; cosine: number } & (Comparison | { keyword?: null });

function joined(byWords: Comparison[], byMeaning: Measured[], { space }: Meaning): Comparison[] {
  const likeness = new Map(byMeaning.map(({ id, cosine }) => [id, likenessOf(cosine, space.baseline)]));
  const scoredToo = byMeaning.flatMap((row) => (typeof row.keyword === 'number' ? [row] : []));
  return [...byWords, ...scoredToo].map((row) => ({ ...row, likeness: likeness.get(row.id) }));
}

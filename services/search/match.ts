import { type Database, Prisma } from '../../adapters/database/database.js';
import type { Reader } from '../../domain/context/reader.js';
import { LIVE_STATUSES } from '../../domain/memory/memory.js';
import { type Comparison, fuse, type Match } from '../../domain/search/fusion.js';
import { planKeywords } from '../../domain/search/keywords.js';
import { likenessOf } from '../../domain/search/vectors.js';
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
  const corpus = await countCorpus(db.queries, org, scopes, query.terms);
  if (corpus.documents === 0) return [];
  const plan = planKeywords(query.terms, corpus);
  const meaning = await query.meaning;
  const count = Math.max(SHORTLIST, limit);

  const inScopes = sql`org = ${org} AND scope = ANY(${scopes}::text[])`;
  const readable = sql`${inScopes} AND ${readableBy(reader)}`;
  // Most of a scope may be barred to such a reader, and would crowd out the rest.
  const alsoReadable = sql`AND EXISTS (SELECT FROM "Memory" WHERE id = e."memoryId" AND ${readableBy(reader)})`;
  const where = sql`${inScopes} ${learned === 'all' ? Prisma.empty : alsoReadable}`;
  const near = meaning ? await nearest(db, meaning, { where, size: corpus.documents, count }) : [];

  const table = sql`SELECT id, terms, org, scope, project, kind, status, contested FROM "Memory"`;
  const byWords = scored(probed(table, readable, plan, corpus), plan);
  const byMeaning = scored(withIds(near, readableBy(reader)), plan);
  const shortlist = sql`(${byWords} ORDER BY keyword DESC, id LIMIT ${count}) UNION ALL ${byMeaning}`;
  return fuse(await compare(db, shortlist, meaning)).slice(0, limit);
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
    await countCorpus(db.queries, reader.org, reader.scopes, query.terms),
  );
  return fuse(await compare(db, scored(withIds(ids, sql`true`), plan), await query.meaning));
}

/** Only narrows the search. `whyWithheld` has the last word. */
function readableBy({ project, learned }: Reader): Prisma.Sql {
  const standing = sql`kind IN ('rule', 'preference') OR status = 'enforced'`;
  const trusted = {
    all: sql`true`,
    proven: sql`status = 'proven' AND NOT contested`,
    none: sql`kind = 'procedure'`,
  };
  return sql`status = ANY(${LIVE_STATUSES}::text[]) AND (${standing} OR ${trusted[learned]})
    ${project ? sql`AND (project IS NULL OR project = ${project})` : Prisma.empty}`;
}

function withIds(ids: string[], where: Prisma.Sql): Prisma.Sql {
  return sql`SELECT id, terms FROM "Memory" WHERE id = ANY(${ids}::text[]) AND ${where}`;
}

async function compare(db: Database, shortlist: Prisma.Sql, meaning?: Meaning): Promise<Comparison[]> {
  if (!meaning) return db.queries.$queryRaw<Comparison[]>(shortlist);
  const { space, vector } = meaning;
  const rows = await db.queries.$queryRaw<(Comparison & { cosine: number | null })[]>`
    SELECT shortlist.*, (
      SELECT CASE WHEN space = ${space.id} THEN -(vector <#> ${vector}::vector) END
      FROM "Embedding" WHERE "memoryId" = shortlist.id
    ) AS cosine FROM (${shortlist}) shortlist`;
  return rows.map(({ cosine, ...row }) =>
    cosine === null ? row : { ...row, likeness: likenessOf(cosine, space.baseline) },
  );
}

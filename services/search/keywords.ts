import { Prisma, type RawQueries } from '../../adapters/database/database.js';
import { BM25, type CorpusCounts, type KeywordPlan, MOST_SCORED } from '../../domain/search/keywords.js';

const { sql } = Prisma;

interface Counted extends Omit<CorpusCounts, 'holders'> {
  holders: [term: string, documents: number][];
  /** Roughly how many memories all scopes and organisations hold. */
  stored: number;
}

/** The statistics of some corpora taken together, read from counts that writers keep. */
export async function countCorpus(
  queries: RawQueries,
  org: string,
  corpora: string[],
  terms: string[],
): Promise<CorpusCounts & Pick<Counted, 'stored'>> {
  const [counts = { documents: 0, terms: 0, holders: [], stored: 0 }] = await queries.$queryRaw<Counted[]>`
    SELECT coalesce(sum(documents), 0)::float8 AS documents, coalesce(sum(terms), 0)::float8 AS terms, (
      SELECT coalesce(json_agg(json_build_array(term, holders)), '[]') FROM (
        SELECT term, sum(documents) AS holders FROM "TermCount"
        WHERE org = ${org} AND term = ${anyOf(terms)} AND corpus = ${anyOf(corpora)} GROUP BY term
      ) counted
    ) AS holders, (SELECT reltuples FROM pg_class WHERE oid = '"Embedding"'::regclass) AS stored
    FROM "Corpus" WHERE org = ${org} AND name = ${anyOf(corpora)}`;
  return { ...counts, holders: new Map(counts.holders) };
}

/** Hides a list's length from the planner, which would else plan anew for each short one. */
export const anyOf = (list: string[]): Prisma.Sql => sql`ANY((SELECT ${list}::text[])::text[])`;

/** Gives each of `documents`, a query of `id` and `terms`, its `keyword` score and `sharedTerms`. */
export function scored(documents: Prisma.Sql, { terms, weights, meanLength }: KeywordPlan): Prisma.Sql {
  const { k1, b } = BM25;
  // In FROM itself, `unnest` would fill a temporary table for each document.
  return sql`
    SELECT id, shared.count AS "sharedTerms", coalesce(shared.weight, 0) * ${1 + k1}::float8
      / (${1 + k1 * (1 - b)}::float8 + ${(k1 * b) / meanLength}::float8 * cardinality(d.terms)) AS keyword
    FROM (${documents}) d, LATERAL (
      SELECT count(*)::int, sum((${weights}::float8[])[array_position(${terms}::text[], term)]) AS weight
      FROM (SELECT unnest(d.terms) AS term) held WHERE term = ANY(${terms}::text[])
    ) shared`;
}

/** The `id` and `terms` of the rows of `table` that the plan finds worth scoring. */
export function probed(
  table: Prisma.Sql,
  where: Prisma.Sql,
  plan: KeywordPlan,
  corpus: CorpusCounts,
): Prisma.Sql {
  // In a large corpus this fence makes Postgres start from the terms, even before it has statistics.
  const fence = corpus.documents > MOST_SCORED ? sql`OFFSET 0` : Prisma.empty;
  const probes = plan.probes.map(({ needs, terms }) => {
    const holds = needs === 'any' ? sql`terms && ${terms}::text[]` : sql`terms @> ${terms}::text[]`;
    return sql`(SELECT id, terms FROM (SELECT * FROM (${table}) documents WHERE ${holds} ${fence}) holders WHERE ${where} LIMIT ${MOST_SCORED})`;
  });
  return Prisma.join([sql`SELECT '' AS id, '{}'::text[] AS terms WHERE false`, ...probes], ' UNION ALL ');
}

import { type Database, Prisma } from '../../adapters/database/database.js';
import type { Space } from '../../adapters/embedder/embedder.js';
import type { Meaning } from './query.js';

const { sql, raw } = Prisma;

/** Up to here, reading every vector of the scopes is as quick as the index, and exact. */
const EXACT_UP_TO = 2_000;
const INDEX_PREFIX = 'Embedding_hnsw_';

/** pgvector indexes 2,000 dimensions, or 4,000 at half precision. */
function indexedType({ dimensions }: Space): string | undefined {
  if (dimensions <= 2_000) return 'vector';
  return dimensions <= 4_000 ? 'halfvec' : undefined;
}

/** `IS TRUE` hides a condition from every other index. The planner cannot tell what sorting vectors costs. */
const inSpace = ({ id }: Space): string => `(space = '${id}') IS TRUE`;

/** Gives a space its HNSW index, and drops those of the spaces before it. As one statement, it has no time limit. */
export async function indexSpace(db: Database, space: Space): Promise<void> {
  const [name, type] = [INDEX_PREFIX + space.id, indexedType(space)];
  const create = `
    CREATE INDEX "${name}" ON "Embedding" USING hnsw ((vector::${type}(${space.dimensions})) ${type}_ip_ops)
    WHERE ${inSpace(space)};`;
  await db.queries.$executeRawUnsafe(`DO $$
    DECLARE earlier text;
    BEGIN
      PERFORM pg_advisory_xact_lock(hashtext('lessonloop:vector index'));
      IF to_regclass('"${name}"') IS NOT NULL THEN RETURN; END IF;
      FOR earlier IN
        SELECT indexname FROM pg_indexes WHERE schemaname = current_schema() AND starts_with(indexname, '${INDEX_PREFIX}')
      LOOP
        EXECUTE format('DROP INDEX %I', earlier);
      END LOOP;
      ${type ? create : ''}
    END $$`);
}

/** The `id` and `cosine` of the memories nearest in meaning, among the `size` rows of "Embedding" `e` that `where` names. */
export function nearest(
  { space, vector }: Meaning,
  { where, size, count }: { where: Prisma.Sql; size: number; count: number },
): Prisma.Sql {
  const type = size > EXACT_UP_TO && indexedType(space);
  const cast = raw(type ? `${type}(${space.dimensions})` : 'vector');
  return sql`
    SELECT id, -distance AS cosine FROM (
      SELECT "memoryId" AS id, vector::${cast} <#> ${vector}::${cast} AS distance FROM "Embedding" e
      WHERE ${raw(inSpace(space))} AND ${type ? sql`(${where}) IS TRUE` : where}
      ORDER BY distance LIMIT ${raw(String(count))}
    ) nearest`;
}

/** The `id` and `cosine` of those of some memories that have a vector. */
export function cosines({ space, vector }: Meaning, ids: string[]): Prisma.Sql {
  return sql`
    SELECT "memoryId" AS id, -(vector <#> ${vector}::vector) AS cosine FROM "Embedding"
    WHERE "memoryId" = ANY(${ids}::text[]) AND ${raw(inSpace(space))}`;
}

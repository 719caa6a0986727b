import { type Database, Prisma } from '../../adapters/database/database.js';
import type { Space } from '../../adapters/embedder/embedder.js';
import { inSpace } from '../store/cosines.js';
import type { Meaning } from './query.js';

const { sql, raw } = Prisma;

/** Up to here, every vector of the scopes is read. Beyond it their signs are, and then the likeliest vectors. */
const EXACT_UP_TO = 3_000;
const KEPT_BY_SIGNS = { times: 4, share: 0.03 };
/**
 * The index holds the whole store, so scopes with a tenth of it take ten times the steps. It beats reading the signs
 * where the scopes' size, times their share of the store, is over this.
 */
const INDEX_FROM = 3_000;
const INDEX_PREFIX = 'Embedding_hnsw_';

/** pgvector indexes 2,000 dimensions, or 4,000 at half precision. */
function indexedType({ dimensions }: Space): string | undefined {
  if (dimensions <= 2_000) return 'vector';
  return dimensions <= 4_000 ? 'halfvec' : undefined;
}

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

interface Among {
  /** Names `size` of the `stored` rows of "Embedding" `e`. */
  where: Prisma.Sql;
  size: number;
  stored: number;
  count: number;
}

/** The `id` and `cosine` of the `count` memories nearest in meaning. */
export function nearest(
  { space, vector, exact }: Meaning,
  { where, size, stored, count }: Among,
): Prisma.Sql {
  const readsAll = exact || size <= EXACT_UP_TO;
  const type = !readsAll && size * (size / Math.max(size, stored)) > INDEX_FROM && indexedType(space);
  const cast = raw(type ? `${type}(${space.dimensions})` : 'vector');
  const among = sql`${raw(inSpace(space))} AND ${type ? sql`(${where}) IS TRUE` : where}`;
  const bySigns = sql`"memoryId" = ANY(ARRAY(
    SELECT "memoryId" FROM "Embedding" e WHERE ${among}
    ORDER BY signs::"bit" <~> (SELECT binary_quantize(${vector}::vector))
    LIMIT ${Math.max(KEPT_BY_SIGNS.times * count, Math.ceil(KEPT_BY_SIGNS.share * size))}))`;
  return sql`
    SELECT id, -distance AS cosine FROM (
      SELECT "memoryId" AS id, vector::${cast} <#> ${vector}::vector::${cast} AS distance FROM "Embedding" e
      WHERE ${type || readsAll ? among : bySigns} ORDER BY distance LIMIT ${raw(String(count))}
    ) nearest`;
}

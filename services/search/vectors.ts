import { type Database, lock, Prisma } from '../../adapters/database/database.js';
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

/** Gives a space its HNSW index, and drops those of the spaces before it. */
export function indexSpace(db: Database, space: Space): Promise<void> {
  const [name, type] = [INDEX_PREFIX + space.id, indexedType(space)];
  return db.transaction(async (tx) => {
    await lock(tx, 'vector index');
    const indexes = await tx.$queryRaw<{ name: string }[]>`
      SELECT indexname::text AS name FROM pg_indexes
      WHERE schemaname = current_schema() AND starts_with(indexname, ${INDEX_PREFIX})`;
    if (indexes.some((index) => index.name === name)) return;
    for (const index of indexes) await tx.$executeRawUnsafe(`DROP INDEX "${index.name}"`);
    if (!type) return;
    await tx.$executeRawUnsafe(`
      CREATE INDEX "${name}" ON "Embedding" USING hnsw ((vector::${type}(${space.dimensions})) ${type}_ip_ops)
      WHERE space = '${space.id}'`);
  });
}

/** The memories nearest in meaning, among the `size` rows of "Embedding" `e` that `where` names. */
export async function nearest(
  db: Database,
  { space, vector }: Meaning,
  { where, size, count }: { where: Prisma.Sql; size: number; count: number },
): Promise<string[]> {
  const type = size > EXACT_UP_TO && indexedType(space);
  const cast = raw(type ? `${type}(${space.dimensions})` : 'vector');
  const query = sql`
    SELECT "memoryId" AS id FROM "Embedding" e WHERE space = ${raw(`'${space.id}'`)} AND ${where}
    ORDER BY vector::${cast} <#> ${vector}::${cast} LIMIT ${count}`;
  const rows = type
    ? await db.transaction(async (tx) => {
        // HNSW filters after its scan, so it must go on until enough pass. Sorting is the whole scan that we avoid.
        await tx.$executeRaw`
          SELECT set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', '100', true),
            set_config('enable_sort', 'off', true), set_config('jit', 'off', true)`;
        return tx.$queryRaw<{ id: string }[]>(query);
      })
    : await db.queries.$queryRaw<{ id: string }[]>(query);
  return rows.map(({ id }) => id);
}

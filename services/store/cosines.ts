import { Prisma } from '../../adapters/database/database.js';
import type { Space } from '../../adapters/embedder/embedder.js';

/** A text's vector, to compare with those of memories. */
export interface Embedded {
  space: Space;
  /** In pgvector's binary form. */
  vector: Uint8Array;
}

/** `IS TRUE` hides a condition from every other index. The planner cannot tell what sorting vectors costs. */
export const inSpace = ({ id }: Space): string => `(space = '${id}') IS TRUE`;

/** The `id` and `cosine` of those of some memories that have a vector. */
export function cosines({ space, vector }: Embedded, ids: string[]): Prisma.Sql {
  return Prisma.sql`
    SELECT "memoryId" AS id, -(vector <#> ${vector}::vector) AS cosine FROM "Embedding"
    WHERE "memoryId" = ANY(${ids}::text[]) AND ${Prisma.raw(inSpace(space))}`;
}

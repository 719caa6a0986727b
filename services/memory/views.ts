import type { Queries, Rows } from '../../adapters/database/database.js';
import { API_PREFIX } from '../../domain/contract/endpoint.js';
import { Memory } from '../../domain/memory/memory.js';

const LISTED_SOURCES = 10;

/** What of a memory's row can hold users' words. */
export const BLANK = {
  text: '',
  title: '',
  key: null,
  domain: null,
  signature: null,
  tags: [],
  paths: [],
  operations: [],
  stages: [],
  citations: [],
  terms: [],
  lookup: [],
} satisfies Partial<Rows.Memory>;

/** Memories as callers see them, each with its latest sources. A forgotten one shows none of its words. */
export async function memoryViews(
  queries: Queries,
  rows: Rows.Memory[],
  sourceLimit = LISTED_SOURCES,
): Promise<Memory[]> {
  if (rows.length === 0) return [];
  const sources = await queries.$queryRaw<Pick<Rows.Source, 'memoryId' | 'type' | 'ref'>[]>`
    SELECT s."memoryId", s.type, s.ref
    FROM unnest(${rows.map(({ id }) => id)}::text[]) AS m(id)
    CROSS JOIN LATERAL (SELECT * FROM "Source" WHERE "memoryId" = m.id ORDER BY arrival DESC LIMIT ${sourceLimit}) s
    ORDER BY s.arrival DESC`;
  return rows.map((row) =>
    Memory.parse({
      ...row,
      ...(row.status === 'forgotten' && BLANK),
      sources: sources
        .filter(({ memoryId }) => memoryId === row.id)
        .map(({ type, ref }) => ({ type, id: ref, ...linkTo(type, ref) })),
      createdAt: row.createdAt.toISOString(),
      updatedAt: row.updatedAt.toISOString(),
    }),
  );
}

export async function memoryView(queries: Queries, row: Rows.Memory, sourceLimit?: number): Promise<Memory> {
  return Memory.parse((await memoryViews(queries, [row], sourceLimit))[0]);
}

function linkTo(type: string, id: string): { url?: string } {
  return type === 'task' || type === 'proposal'
    ? { url: `${API_PREFIX}/${type}s/${encodeURIComponent(id)}` }
    : {};
}

import { Prisma, type Queries, type RawQueries, type Rows } from '../../adapters/database/database.js';
import { API_PREFIX } from '../../domain/links.js';
import { Memory } from '../../domain/memory/memory.js';

const { sql, raw } = Prisma;

const LISTED_SOURCES = 10;

/** What of a memory's row can hold users' words. */
export const BLANK = {
  text: '',
  title: '',
  key: null,
  domain: null,
  signature: null,
  triggers: [],
  tags: [],
  paths: [],
  operations: [],
  stages: [],
  citations: [],
  textHash: '',
  terms: [],
  lookup: [],
} satisfies Partial<Rows.Memory>;

/** The columns that a view shows. The terms and hashes beside them are several times as long. */
const SHOWN = raw(
  Object.keys(Memory.omit({ sources: true }).shape)
    .map((name) => `m."${name}"`)
    .join(),
);

type Sources = Pick<Rows.Source, 'type' | 'ref'>[];

const latestSources = (limit: number): Prisma.Sql => sql`(
  SELECT coalesce(json_agg(latest), '[]')
  FROM (SELECT type, ref FROM "Source" WHERE "memoryId" = m.id ORDER BY arrival DESC LIMIT ${limit}) latest
)`;

/** Memories as callers see them, each with its latest sources. A forgotten one shows none of its words. */
export async function memoryViews(
  queries: Queries,
  rows: Rows.Memory[],
  sourceLimit = LISTED_SOURCES,
): Promise<Memory[]> {
  if (rows.length === 0) return [];
  const found = await queries.$queryRaw<{ sources: Sources }[]>`
    SELECT ${latestSources(sourceLimit)} AS sources
    FROM unnest(${rows.map(({ id }) => id)}::text[]) WITH ORDINALITY AS m(id, position) ORDER BY position`;
  return rows.map((row, i) => viewOf(row, found[i]?.sources ?? []));
}

/** The same in one query, for those whom an agent waits for. `which` is all that follows WHERE. */
export async function viewsWhere(queries: RawQueries, which: Prisma.Sql): Promise<Memory[]> {
  const rows = await queries.$queryRaw<(Shown & { sources: Sources })[]>`
    SELECT ${SHOWN}, ${latestSources(LISTED_SOURCES)} AS sources FROM "Memory" m WHERE ${which}`;
  return rows.map((row) => viewOf(row, row.sources));
}

type Shown = Pick<Rows.Memory, Exclude<keyof Memory, 'sources'>>;

function viewOf(row: Shown, sources: Sources): Memory {
  return Memory.parse({
    ...row,
    ...(row.status === 'forgotten' && BLANK),
    sources: sources.map(({ type, ref }) => ({ type, id: ref, ...linkTo(type, ref) })),
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  });
}

export async function memoryView(queries: Queries, row: Rows.Memory, sourceLimit?: number): Promise<Memory> {
  return Memory.parse((await memoryViews(queries, [row], sourceLimit))[0]);
}

function linkTo(type: string, id: string): { url?: string } {
  return type === 'task' || type === 'proposal'
    ? { url: `${API_PREFIX}/${type}s/${encodeURIComponent(id)}` }
    : {};
}

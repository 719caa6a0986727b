import { Prisma, type Queries, type Rows } from '../../adapters/database/database.js';
import { type Identity, mayUseScope, requireScope } from '../../domain/access.js';
import type { MemoryFilter } from '../../domain/contract/memory.js';
import { pageOf } from '../../domain/contract/paging.js';
import { notFound } from '../../domain/errors.js';
import { ExpandedMemory, LIVE_STATUSES, type Memory } from '../../domain/memory/memory.js';
import { correctorOf, howToVerify } from '../../domain/memory/standing.js';
import { userScope } from '../../domain/scopes.js';
import type { Deps } from '../store/deps.js';
import { literally } from '../store/like.js';
import { newestFirst } from '../store/newest-first.js';
import { memoryView, memoryViews } from './views.js';

const SHOWN_HISTORY = 100;
const SHOWN_SOURCES = 1_000;
const COMMON_TEXT = 500;

export const LIVE = { status: { in: LIVE_STATUSES } } satisfies Prisma.MemoryWhereInput;
/** The same in SQL, spelled out so that a prepared plan can use partial indexes. */
export const IS_LIVE = Prisma.raw(`status IN ('${LIVE_STATUSES.join("', '")}')`);

export const isLive = ({ status }: { status: string }): boolean =>
  LIVE_STATUSES.some((live) => live === status);

/** The memories in every scope that `who` may use. */
export function visibleTo(who: Identity): Prisma.MemoryWhereInput {
  const closed = mayUseScope(who, 'orchestrator') ? [] : [{ scope: 'orchestrator' }];
  return {
    org: who.org,
    OR: [{ scope: userScope(who.user) }, { NOT: [{ scope: { startsWith: 'user:' } }, ...closed] }],
  };
}

export async function findMemory(queries: Queries, who: Identity, id: string): Promise<Rows.Memory> {
  const row = await queries.memory.findFirst({ where: { id, ...visibleTo(who) } });
  if (!row) throw notFound('memory', id);
  return row;
}

export async function listMemories(
  { db }: Pick<Deps, 'db'>,
  who: Identity,
  filter: MemoryFilter,
): Promise<{ memories: Memory[]; nextCursor: string | null }> {
  const { scope, kind, status, domain, sourceType, contested, tag, text, taskId, cursor, limit } = filter;
  if (scope) requireScope(who, scope);
  const { where, orderBy, cursorOf } = newestFirst(cursor);
  const found = await db.queries.memory.findMany({
    where: {
      AND: [
        visibleTo(who),
        where,
        text ? await containing(db.queries, who, text, scope) : {},
        tag || text || domain ? { status: { not: 'forgotten' } } : {},
      ],
      ...{ scope, kind, domain, sourceType, contested },
      ...(status ? status !== 'all' && { status } : LIVE),
      ...(tag && { tags: { has: tag } }),
      ...(taskId && { sources: { some: { type: 'task', ref: taskId } } }),
    },
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  return { memories: await memoryViews(db.queries, rows), nextCursor };
}

/**
 * Every word must be in the text, the title, the scope or the project, in any order. Quotes keep words together.
 *
 * Words that few memories hold are looked for in all of them, and most of that time goes on folding case by Unicode's
 * rules. ASCII needs none of those. Common words fill a page long before the end, and are left to the list's own scan.
 */
export async function containing(
  queries: Queries,
  { org }: Identity,
  text: string,
  scope: string | undefined,
): Promise<Prisma.MemoryWhereInput> {
  const words = [...text.matchAll(/"([^"]+)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  if (!scope && /^\p{ASCII}+$/u.test(text)) {
    const patterns = words.map((word) => `%${literally(word.toLowerCase())}%`);
    const found = await queries.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Memory" WHERE org = ${org}
        AND lower(concat_ws(E'\\n', text, title, split_part(scope, ':', 2), project) COLLATE "C") LIKE ALL(${patterns}::text[])
      LIMIT ${COMMON_TEXT}`;
    if (found.length < COMMON_TEXT) return { id: { in: found.map(({ id }) => id) } };
  }
  const holds = (word: string): Prisma.MemoryWhereInput => {
    const like = { contains: literally(word), mode: 'insensitive' } as const;
    const inName = { ...like, contains: `:%${like.contains}` }; // "project" is not the name of every project.
    return { OR: [{ text: like }, { title: like }, { scope: inName }, { project: like }] };
  };
  return { AND: words.map(holds) };
}

/** The live memories that were kept beside any of these on purpose. One that has moved away is beside it no longer. */
export async function keptBeside(queries: Queries, rows: Rows.Memory[]): Promise<Rows.Memory[]> {
  const OR = rows.flatMap(({ scope, keptWith }) =>
    keptWith.length > 0 ? { scope, id: { in: keptWith } } : [],
  );
  return OR.length > 0 ? queries.memory.findMany({ where: { OR, ...LIVE } }) : [];
}

const History = ExpandedMemory.pick({ revisions: true, deliveries: true, results: true, experiences: true });

export async function expandMemory(
  { db: { queries } }: Pick<Deps, 'db'>,
  who: Identity,
  id: string,
): Promise<ExpandedMemory> {
  const row = await findMemory(queries, who, id);
  const memory = await memoryView(queries, row, SHOWN_SOURCES);
  const latest = { where: { memoryId: id }, take: -SHOWN_HISTORY };
  const dated = <T extends { createdAt: Date }>(rows: T[]): unknown[] =>
    rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() }));
  const revisions = await queries.revision.findMany({ ...latest, orderBy: { number: 'asc' } });
  const history = History.parse({
    revisions: dated(
      memory.status === 'forgotten' ? revisions.map((revision) => ({ ...revision, text: '' })) : revisions,
    ),
    experiences:
      memory.status === 'forgotten'
        ? []
        : dated(await queries.experience.findMany({ ...latest, orderBy: { createdAt: 'asc' } })),
    deliveries: dated(await queries.delivery.findMany({ ...latest, orderBy: { id: 'asc' } })),
    results: dated(await queries.memoryResult.findMany({ ...latest, orderBy: { createdAt: 'asc' } })),
  });
  const pairs = await queries.contradiction.findMany({ where: { OR: [{ earlierId: id }, { laterId: id }] } });
  const contradicts = pairs.map(({ earlierId, laterId }) => (earlierId === id ? laterId : earlierId));
  const keptWith = (await keptBeside(queries, [row])).map(({ id, text }) => ({ id, text }));
  const told = { ...memory, correctedBy: correctorOf(history.revisions) };
  return { ...told, howToVerify: howToVerify(told), contradicts, keptWith, ...history };
}

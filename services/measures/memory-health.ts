import { Prisma, type Queries } from '../../adapters/database/database.js';
import { type Identity, mayUseScope } from '../../domain/access.js';
import type { HealthWindow } from '../../domain/contract/measures.js';
import { GROWTH_WEEKS, hitRateOf, type MemoryHealth } from '../../domain/measures/memory-health.js';
import type { ResultKind } from '../../domain/memory/memory.js';
import { userScope } from '../../domain/scopes.js';
import { DAY, later } from '../../domain/time.js';
import { IS_LIVE } from '../memory/read.js';
import type { Deps } from '../store/deps.js';

const { sql } = Prisma;

const LISTED = 10;
const APPLIED: ResultKind[] = ['used-successfully', 'contributed-to-failure'];

/** The rows of `table`, which has `org` and `scope`, that `who` may see. */
export function visibleIn(table: string, who: Identity): Prisma.Sql {
  const [org, scope] = [Prisma.raw(`${table}.org`), Prisma.raw(`${table}.scope`)];
  return sql`${org} = ${who.org} AND (${scope} = ${userScope(who.user)} OR ${scope} NOT LIKE 'user:%')
    AND (${scope} <> 'orchestrator' OR ${mayUseScope(who, 'orchestrator')})`;
}

/** Rules and preferences are always given, so their retrievals say nothing about them. */
const IS_LESSON = sql`m.kind NOT IN ('rule', 'preference')`;

export async function readMemoryHealth(
  deps: Pick<Deps, 'db' | 'background' | 'now'>,
  who: Identity,
  { days }: HealthWindow,
): Promise<MemoryHealth> {
  await deps.background.settled(); // Deliveries are recorded after their reply.
  const { queries } = deps.db;
  const since = later(deps.now(), -days * DAY);
  return {
    days,
    scopes: await sizes(queries, who),
    mostRetrieved: await mostRetrieved(queries, who, since),
    stale: await stale(queries, who, since),
    growth: await growth(queries, who, deps.now()),
    hitRate: await hitRate(queries, who, since),
    contradictions: await contradictions(queries, who),
  };
}

/** Each live memory has a row in `Embedding`. Those that lack a vector are few, and have an index. */
function sizes(queries: Queries, who: Identity): Promise<MemoryHealth['scopes']> {
  return queries.$queryRaw`
    SELECT scope, sum(memories)::int AS memories, sum(files)::int AS files, sum(memories - bare)::int AS vectors FROM (
      SELECT org, name AS scope, documents AS memories, 0 AS files, 0 AS bare FROM "Corpus" WHERE name NOT LIKE 'tasks:%'
      UNION ALL SELECT org, scope, 0, count(*), 0 FROM "VaultFile" WHERE state = 'present' GROUP BY 1, 2
      UNION ALL SELECT org, scope, 0, 0, count(*) FROM "Embedding" WHERE space = '' GROUP BY 1, 2
    ) counts WHERE ${visibleIn('counts', who)} GROUP BY scope ORDER BY memories DESC, scope`;
}

type Named = MemoryHealth['contradictions']['memories'][number];

/** The lateral join reads memories only until the list is full. */
async function mostRetrieved(
  queries: Queries,
  who: Identity,
  since: Date,
): Promise<MemoryHealth['mostRetrieved']> {
  const rows = await queries.$queryRaw<(Named & { retrievals: number; last: Date })[]>`
    SELECT m.id, m.title, m.scope, d.retrievals, d.last FROM (
      SELECT "memoryId", count(*)::int AS retrievals, max("createdAt") AS last FROM "Delivery"
      WHERE org = ${who.org} AND "createdAt" >= ${since} GROUP BY 1 ORDER BY retrievals DESC, 1
    ) d, LATERAL (
      SELECT id, title, scope FROM "Memory" m
      WHERE id = d."memoryId" AND ${visibleIn('m', who)} AND ${IS_LIVE} AND ${IS_LESSON} LIMIT 1
    ) m ORDER BY retrievals DESC, d."memoryId" LIMIT ${LISTED}`;
  return rows.map(({ last, ...row }) => ({ ...row, lastRetrievedAt: last.toISOString() }));
}

async function stale(queries: Queries, who: Identity, since: Date): Promise<MemoryHealth['stale']> {
  const rows = await queries.$queryRaw<(Named & { last: Date | null; count: number })[]>`
    WITH stale AS MATERIALIZED (
      SELECT id, "createdAt" FROM "Memory" m
      WHERE ${visibleIn('m', who)} AND ${IS_LIVE} AND ${IS_LESSON} AND "createdAt" < ${since}
        AND NOT EXISTS (SELECT FROM "Delivery" WHERE "memoryId" = m.id AND "createdAt" >= ${since}))
    SELECT id, title, scope, (SELECT count(*)::int FROM stale),
      (SELECT max("createdAt") FROM "Delivery" WHERE "memoryId" = m.id) AS last
    FROM "Memory" m WHERE id IN (SELECT id FROM stale ORDER BY "createdAt", id LIMIT ${LISTED}) ORDER BY "createdAt", id`;
  const memories = rows.map(({ id, title, scope, last }) => ({
    id,
    title,
    scope,
    lastRetrievedAt: last?.toISOString() ?? null,
  }));
  return { count: rows[0]?.count ?? 0, memories };
}

/** A memory belongs to the agent type of its scope, or else of the first task behind it. */
function growth(queries: Queries, who: Identity, now: Date): Promise<MemoryHealth['growth']> {
  const start = sql`date_trunc('week', ${later(now, -(GROWTH_WEEKS - 1) * 7 * DAY)}::timestamptz, 'UTC')`;
  // Rows are counted first and named after: formatting each one's week costs more than all the rest.
  return queries.$queryRaw`
    WITH origins AS (
      SELECT DISTINCT ON (s."memoryId") s."memoryId", t."agentType"
      FROM "Source" s JOIN "Task" t ON t.org = ${who.org} AND t.id = s.ref
      WHERE s.type = 'task' AND s."createdAt" >= ${start} ORDER BY s."memoryId", s.arrival
    ), counts AS (
      SELECT date_bin('7 days', m."createdAt", (SELECT ${start})) AS week, count(*)::int AS memories,
        CASE WHEN m.scope LIKE 'agent-type:%' THEN substr(m.scope, length('agent-type:') + 1) ELSE o."agentType" END AS "agentType"
      FROM "Memory" m LEFT JOIN origins o ON o."memoryId" = m.id
      WHERE ${visibleIn('m', who)} AND m."createdAt" >= ${start} GROUP BY 1, 3)
    SELECT to_char(week AT TIME ZONE 'UTC', 'YYYY-MM-DD') AS week, "agentType", memories FROM counts ORDER BY 1, 2`;
}

/** Only a delivery to a task can have a result, so only those count. */
async function hitRate(queries: Queries, who: Identity, since: Date): Promise<MemoryHealth['hitRate']> {
  const rows = await queries.$queryRaw<{ searched: boolean; returned: number; used: number }[]>`
    SELECT searched, count(*)::int AS returned, count(*) FILTER (WHERE r.result = ANY(${APPLIED}::text[]))::int AS used FROM (
      SELECT "memoryId", "taskId", bool_or(channel = 'search') AS searched FROM "Delivery"
      WHERE org = ${who.org} AND "taskId" IS NOT NULL AND "createdAt" >= ${since} GROUP BY 1, 2
    ) d JOIN "Memory" m ON m.id = d."memoryId" LEFT JOIN "MemoryResult" r USING ("memoryId", "taskId")
    WHERE ${visibleIn('m', who)} AND ${IS_LESSON} GROUP BY searched`;
  const over = (some: typeof rows): ReturnType<typeof hitRateOf> =>
    hitRateOf(
      some.reduce((sum, row) => sum + row.returned, 0),
      some.reduce((sum, row) => sum + row.used, 0),
    );
  return { ...over(rows), search: over(rows.filter(({ searched }) => searched)) };
}

async function contradictions(queries: Queries, who: Identity): Promise<MemoryHealth['contradictions']> {
  const rows = await queries.$queryRaw<(Named & { count: number })[]>`
    SELECT m.id, m.title, m.scope, count(*) OVER ()::int AS count FROM "Memory" m
    WHERE ${visibleIn('m', who)} AND id IN (SELECT unnest(ARRAY["earlierId", "laterId"]) FROM "Contradiction" WHERE org = ${who.org})
    ORDER BY m."updatedAt" DESC, m.id LIMIT ${LISTED}`;
  const [conflicts] = await queries.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM "VaultFile" f WHERE ${visibleIn('f', who)} AND "showsConflict" AND state = 'present'`;
  const memories = rows.map(({ id, title, scope }) => ({ id, title, scope }));
  return { contested: rows[0]?.count ?? 0, vaultConflicts: conflicts?.count ?? 0, memories };
}

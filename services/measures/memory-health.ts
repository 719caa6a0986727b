import { Prisma, type Queries } from '../../adapters/database/database.js';
import { type Identity, mayUseScope } from '../../domain/access.js';
import type { HealthWindow } from '../../domain/contract/measures.js';
import { GROWTH_WEEKS, hitRateOf, type MemoryHealth } from '../../domain/measures/memory-health.js';
import { userScope } from '../../domain/scopes.js';
import { sum } from '../../domain/tally.js';
import { DAY, later } from '../../domain/time.js';
import { IS_LIVE } from '../memory/read.js';
import type { Deps } from '../store/deps.js';
import { readTally } from '../store/tallies.js';
import { dayOf, IS_LESSON } from '../store/tally-parts.js';

const { sql } = Prisma;

const LISTED = 10;

/** The rows of `table`, which has `org` and `scope`, that `who` may see. */
export function visibleIn(table: string, who: Identity): Prisma.Sql {
  const [org, scope] = [Prisma.raw(`${table}.org`), Prisma.raw(`${table}.scope`)];
  return sql`${org} = ${who.org} AND (${scope} = ${userScope(who.user)} OR ${scope} NOT LIKE 'user:%')
    AND (${scope} <> 'orchestrator' OR ${mayUseScope(who, 'orchestrator')})`;
}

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
    growth: await readGrowth(queries, who, deps.now()),
    hitRate: await readHitRate(queries, who, since),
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

export async function readGrowth(
  queries: Queries,
  who: Identity,
  now: Date,
): Promise<MemoryHealth['growth']> {
  const where = sql`key ->> 'week' > ${dayOf(later(now, -GROWTH_WEEKS * 7 * DAY))}`;
  const growth: MemoryHealth['growth'] = [];
  for (const { key, sums } of await readTally(queries, who.org, 'memories', { where })) {
    const { scope, week, agentType } = key;
    if (!mayUseScope(who, scope)) continue;
    const same = growth.find((row) => row.week === week && row.agentType === agentType);
    if (same) same.memories += sums[0];
    else growth.push({ week, agentType, memories: sums[0] });
  }
  const place = ({ week, agentType }: (typeof growth)[number]): string => `${week} ${agentType ?? '\uffff'}`;
  return growth.sort((a, b) => (place(a) < place(b) ? -1 : 1));
}

/** Only a delivery to a task can have a result, so only those count: from the start of the day of `since`, in UTC. */
export async function readHitRate(
  queries: Queries,
  who: Identity,
  since: Date,
): Promise<MemoryHealth['hitRate']> {
  const firstDay = dayOf(since);
  const given = await readTally(queries, who.org, 'given', { where: sql`key ->> 'day' >= ${firstDay}` });
  const visible = given.filter(({ key }) => mayUseScope(who, key.scope));
  const over = (rows: typeof given): ReturnType<typeof hitRateOf> =>
    hitRateOf(sum(rows.map(({ sums: [returned] }) => returned)), sum(rows.map(({ sums: [, used] }) => used)));
  return { ...over(visible), search: over(visible.filter(({ key }) => (key.searchDay ?? '') >= firstDay)) };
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

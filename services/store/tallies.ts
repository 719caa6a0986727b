// Counts over all tasks and memories that cost the same to read in a store of any size, and are never stale.
// Triggers list what has changed in `Recount`, and the worker moves those changes into `Tally`. A read adds the ones
// that are still listed, in the same statement, so it writes nothing and needs no worker.

import { lock, Prisma, type Queries } from '../../adapters/database/database.js';
import type { Counted } from '../../domain/measures/memory-health.js';
import { bulkTransaction } from './bulk.js';
import type { StoreWith } from './deps.js';
import { PARTS, TALLY_NAMES, type TallyKeys, type TallyName } from './tally-parts.js';

const { sql, raw, join, empty } = Prisma;

/** Small, since PGlite answers no one else meanwhile. */
const PAGE = 15;
/** A task is listed again for each of its failures, and one count serves all the rows that a page finds. */
const ROWS_FOR_EACH = 40;
const PLACES = [1, 2, 3, 4, 5];

export interface Tallied<Name extends TallyName> {
  key: TallyKeys[Name];
  sums: [number, number, number, number, number];
}

const eachSum = (expression: (sum: string) => string): Prisma.Sql =>
  raw(`ARRAY[${PLACES.map((place) => expression(`sums[${place}]`)).join()}]`);
const ADDED = eachSum((sum) => `sum(${sum})`);
const NEGATED = eachSum((sum) => `-${sum}`);
const AS_NUMBERS = sql`to_json(sums) AS sums`;

/** Spelled out, so that a prepared plan can use partial indexes. */
const named = (name: TallyName): Prisma.Sql => raw(`'${name}'`);

/** The parts, as they are now, of the tasks or memories that meet a condition. */
function currentParts(org: string, name: TallyName, which: Prisma.Sql): Prisma.Sql {
  const { of, query } = PARTS[name];
  const [subject, arrival] = of === 'task' ? [sql`"Task" t`, sql`arrival`] : [sql`"Memory" m`, sql`0`];
  return sql`
    SELECT ${named(name)} AS name, id AS "subjectId", part.key, ${eachSum((sum) => `coalesce(${sum}, 0)::numeric`)} AS sums,
      ${arrival} AS arrival
    FROM ${subject}, LATERAL (${query}) part(key, sums) WHERE org = ${org} AND ${which}`;
}

const changedIds = (org: string, name: TallyName): Prisma.Sql =>
  sql`SELECT DISTINCT "subjectId" FROM "Recount" WHERE org = ${org} AND subject = ${PARTS[name].of}`;

interface Selection {
  /** On `key` and `sums`, as is `order`. */
  where?: Prisma.Sql;
  first?: { count: number; order: Prisma.Sql };
}

export function readTally<Name extends TallyName>(
  queries: Queries,
  org: string,
  name: Name,
  { where = sql`true`, first }: Selection = {},
): Promise<Tallied<Name>[]> {
  const ours = sql`org = ${org} AND name = ${named(name)}`;
  const isChanged = sql`ANY(ARRAY(${changedIds(org, name)}))`;
  const limited = first ? sql`ORDER BY ${first.order} LIMIT ${first.count}` : empty;
  return queries.$queryRaw`
    WITH changes AS (
      SELECT key, sums FROM (${currentParts(org, name, sql`id = ${isChanged}`)}) parts
      UNION ALL SELECT key, ${NEGATED} FROM "TallyPart" WHERE ${ours} AND "subjectId" = ${isChanged}
    ), changed AS (
      SELECT key, ${ADDED} AS sums FROM (
        TABLE changes UNION ALL SELECT key, sums FROM "Tally" WHERE ${ours} AND key = ANY(ARRAY(SELECT key FROM changes))
      ) rows GROUP BY key
    ), chosen AS (
      (SELECT key, sums FROM "Tally" WHERE ${ours} AND ${where} AND key NOT IN (SELECT key FROM changed) ${limited})
      UNION ALL SELECT key, sums FROM changed WHERE sums[1] > 0 AND ${where})
    SELECT key, ${AS_NUMBERS} FROM (SELECT * FROM chosen ${limited}) rows`;
}

/** The same over only the tasks that meet a condition. It reads each of them. */
export function countTally<Name extends TallyName>(
  queries: Queries,
  org: string,
  name: Name,
  which: Prisma.Sql,
): Promise<Tallied<Name>[]> {
  return queries.$queryRaw`
    SELECT key, to_json(${ADDED}) AS sums FROM (${currentParts(org, name, which)}) parts GROUP BY key`;
}

export type Part<Name extends TallyName> = Tallied<Name> & { subjectId: string };

/** The parts of the latest tasks under each key, latest first. */
export function latestParts<Name extends TallyName>(
  queries: Queries,
  org: string,
  name: Name,
  keys: TallyKeys[Name][],
  count: number,
): Promise<Part<Name>[]> {
  const changed = changedIds(org, name);
  return queries.$queryRaw`
    WITH changed AS MATERIALIZED (${currentParts(org, name, sql`id = ANY(ARRAY(${changed}))`)})
    SELECT key, "subjectId", ${AS_NUMBERS} FROM jsonb_array_elements(${JSON.stringify(keys)}::jsonb) asked(key), LATERAL (
      (SELECT "subjectId", sums, arrival FROM "TallyPart"
        WHERE org = ${org} AND name = ${named(name)} AND key = asked.key AND "subjectId" NOT IN (${changed})
        ORDER BY arrival DESC LIMIT ${count})
      UNION ALL SELECT "subjectId", sums, arrival FROM changed WHERE key = asked.key
      ORDER BY arrival DESC LIMIT ${count}
    ) parts ORDER BY arrival DESC`;
}

/** The worker's chore. True if there may be more. */
export async function recountSome(deps: StoreWith<'priority'>, page = PAGE): Promise<boolean> {
  const [next] = await deps.db.queries.$queryRaw<{ org: string; subject: Counted }[]>`
    SELECT org, subject FROM "Recount" ORDER BY id LIMIT 1`;
  if (next) await bulkTransaction(deps, ({ tx }) => recount(tx, next.org, next.subject, page));
  return next !== undefined;
}

/** Leaves nothing in the tallies of what this transaction has erased. */
export async function recountAll(tx: Queries, org: string): Promise<void> {
  for (const subject of ['task', 'memory'] as const) await recount(tx, org, subject, null);
}

async function recount(tx: Queries, org: string, subject: Counted, limit: number | null): Promise<void> {
  await lock(tx, 'tallies', org);
  // They leave the list before they are read, so a change that commits meanwhile is still on it.
  const taken = await tx.$queryRaw<{ subjectId: string }[]>`
    WITH oldest AS (
      SELECT id, "subjectId" FROM "Recount" WHERE org = ${org} AND subject = ${subject}
      ORDER BY id LIMIT ${limit && limit * ROWS_FOR_EACH}
    ), page AS (
      SELECT "subjectId", array_agg(id) AS ids FROM oldest GROUP BY 1 ORDER BY min(id) LIMIT ${limit}
    ), taken AS (
      DELETE FROM "Recount" WHERE id = ANY(ARRAY(SELECT unnest(ids) FROM page)) RETURNING "subjectId"
    ) SELECT DISTINCT "subjectId" FROM taken`;
  const isTaken = sql`ANY(${taken.map(({ subjectId }) => subjectId)}::text[])`;
  const names = TALLY_NAMES.filter((name) => PARTS[name].of === subject);
  const parts = names.map((name) => currentParts(org, name, sql`id = ${isTaken}`));
  await tx.$executeRaw`
    WITH current AS (${join(parts, ' UNION ALL ')}), stored AS (
      SELECT name, "subjectId", key, sums, arrival FROM "TallyPart"
      WHERE org = ${org} AND "subjectId" = ${isTaken} AND name = ANY(${names}::text[])
    ), ended AS (
      DELETE FROM "TallyPart" WHERE org = ${org} AND "subjectId" = ${isTaken} AND name = ANY(${names}::text[])
        AND (name, "subjectId", key) NOT IN (SELECT name, "subjectId", key FROM current)
    ), kept AS (
      INSERT INTO "TallyPart" (org, name, "subjectId", key, sums, arrival) SELECT ${org}, * FROM (TABLE current EXCEPT TABLE stored) news
      ON CONFLICT (org, "subjectId", name, key) DO UPDATE SET sums = excluded.sums, arrival = excluded.arrival
    ), changes AS (
      SELECT name, key, sums FROM current UNION ALL SELECT name, key, ${NEGATED} FROM stored
    ), totals AS (
      SELECT name, key, ${ADDED} AS sums FROM (
        TABLE changes UNION ALL SELECT name, key, sums FROM (SELECT DISTINCT name, key FROM changes) changed,
          LATERAL (SELECT sums FROM "Tally" WHERE org = ${org} AND name = changed.name AND key = changed.key LIMIT 1) total
      ) rows GROUP BY name, key
    ), emptied AS (
      DELETE FROM "Tally" WHERE org = ${org} AND name = ANY(${names}::text[])
        AND key = ANY(ARRAY(SELECT key FROM totals WHERE sums[1] = 0))
    ) INSERT INTO "Tally" (org, name, key, sums) SELECT ${org}, * FROM totals WHERE sums[1] > 0
    ON CONFLICT (org, name, key) DO UPDATE SET sums = excluded.sums`;
}

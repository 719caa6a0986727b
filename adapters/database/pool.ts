import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import type { Log } from '../log.js';
import type { Engine } from './database.js';
import { connectionFailure } from './outage.js';

const SESSION = `
  SET TimeZone = UTC;
  -- A plan outlives its statistics, and one that reads a small table whole is ruinous once the table has grown.
  SET enable_seqscan = off;
  SET random_page_cost = 1.1;
  SET jit = off;
  SET default_statistics_target = 20;
  -- HNSW filters after its scan, so it must go on until enough rows pass.
  SET hnsw.iterative_scan = relaxed_order;`;

/** Only a transaction that writes is given an id. */
const NEXT_TRANSACTION = { name: 'next', text: 'SELECT pg_snapshot_xmax(pg_current_snapshot()) AS id' };

const GROWN = {
  name: 'grown',
  text: `
    WITH ours AS MATERIALIZED (
      SELECT oid, relpages FROM pg_class WHERE relkind = 'r' AND relnamespace = (SELECT to_regnamespace(current_schema()))
    ) SELECT oid::regclass::text AS name FROM ours WHERE pg_relation_size(oid) / 8192 > 2 * relpages + 1`,
};

/** A statement with more parameters holds a list, and seldom comes again at that length. */
const MOST_PARAMETERS = 40;
/** Each connection keeps a plan for each, of some 50 kB. */
const MOST_PREPARED = 500;

/** Most of our queries take longer to plan than to run, so each is given a name and prepared once. */
function statementNames(): (query: { sql: string; args: unknown[] }) => string {
  const names = new Map<string, string>();
  return ({ sql, args }) => {
    if (!names.has(sql) && args.length <= MOST_PARAMETERS && names.size < MOST_PREPARED)
      names.set(sql, `s${names.size}`);
    return names.get(sql) ?? '';
  };
}

/** What both engines do alike, since one driver talks to both. `greet` runs first on each new connection. */
export function openPool(
  config: pg.PoolConfig,
  log: Log,
  greet?: (client: pg.ClientBase) => Promise<unknown>,
): Pick<Engine, 'adapter' | 'rowsOf' | 'withSession' | 'writeMark' | 'analyseGrown'> & { pool: pg.Pool } {
  const pool = new pg.Pool({
    ...config,
    pipeline: true, // Within a transaction, Prisma asks for a row's relations at once.
    async onConnect(client) {
      await greet?.(client);
      await client.query(SESSION);
    },
  });
  pool.on('error', (err) => log.warn({ err }, 'An idle database connection broke'));
  const nameOf = statementNames();
  return {
    pool,
    adapter: new PrismaPg(pool, { statementNameGenerator: nameOf }),
    async rowsOf({ text, values }) {
      return (await pool.query({ name: nameOf({ sql: text, args: values }), text, values })).rows;
    },
    writeMark: async () => (await pool.query(NEXT_TRANSACTION)).rows[0].id,
    async analyseGrown() {
      const { rows } = await pool.query<{ name: string }>(GROWN);
      for (const { name } of rows) await pool.query(`ANALYZE (SKIP_LOCKED) ${name}`);
    },
    async withSession(work) {
      const client = await pool.connect().catch((error: unknown) => {
        throw connectionFailure(error);
      });
      client.on('error', () => {}); // The query that meets a broken connection says so.
      try {
        await client.query('BEGIN');
        const result = await work({
          exec: (sql) => client.query(sql),
          query: async (sql, values) => ({ rows: (await client.query(sql, values)).rows }),
        });
        await client.query('COMMIT');
        return result;
      } finally {
        client.release(true); // Ending the connection rolls back whatever failed.
      }
    },
  };
}

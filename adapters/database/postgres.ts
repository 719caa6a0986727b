import pg from 'pg';
import { MINUTE, SECOND } from '../../domain/time.js';
import type { Log } from '../log.js';
import type { Engine, SessionLock } from './database.js';
import { openPool } from './pool.js';

/** Both ends probe, so that a lock does not outlive a machine that lost power or its network. */
const NOTICE_DEAD_PEER = {
  keepAlive: true,
  keepAliveInitialDelayMillis: 10 * SECOND,
  connectionTimeoutMillis: 30 * SECOND,
};
/** As statements, since PgBouncer refuses a connection that starts with `options`. */
const PROBE_CLIENT =
  'SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3';

export function postgresEngine(connectionString: string, log: Log): Engine {
  const config = { connectionString, connectionTimeoutMillis: 30 * SECOND, idleTimeoutMillis: 10 * MINUTE };
  const { pool, ...shared } = openPool(config, log);
  const listeners = new Set<pg.Client>();
  const holders = new Set<pg.Client>();
  let closed = false;

  async function listen(channel: string, wake: () => void): Promise<void> {
    if (closed) return;
    const client = new pg.Client({ connectionString });
    const reconnect = (): void => {
      if (!listeners.delete(client)) return;
      void client.end();
      setTimeout(() => void listen(channel, wake), SECOND).unref();
    };
    listeners.add(client);
    client.on('notification', wake).on('error', reconnect);
    await client
      .connect()
      .then(() => client.query(`LISTEN ${client.escapeIdentifier(channel)}`))
      .catch(reconnect);
  }

  /** The lock has a connection of its own, since it lasts as long as its session does. */
  async function tryLock(name: string): Promise<SessionLock | undefined> {
    const client = new pg.Client({ connectionString, ...NOTICE_DEAD_PEER });
    const release = async (): Promise<void> => {
      if (holders.delete(client)) await client.end();
    };
    holders.add(client);
    client.on('error', release).on('end', release);
    try {
      await client.connect();
      await client.query(PROBE_CLIENT);
      const { rows } = await client.query('SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS won', [
        name,
      ]);
      if (rows[0]?.won) return { held: () => holders.has(client), release };
    } catch (error) {
      await release();
      throw error;
    }
    await release();
    return undefined;
  }

  return {
    ...shared,
    oneConnection: false,
    listen,
    tryLock,
    maintain: async () => {},
    scrub: async () => 0,
    async close() {
      closed = true;
      await Promise.all([pool.end(), ...[...listeners, ...holders].map((client) => client.end())]);
    },
  };
}

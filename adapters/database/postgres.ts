import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { messageOf } from '../../domain/errors.js';
import { SECOND } from '../../domain/time.js';
import type { Log } from '../log.js';
import type { Engine } from './database.js';

export function postgresEngine(connectionString: string, log: Log): Engine {
  const pool = new pg.Pool({
    connectionString,
    options: '-c TimeZone=UTC',
    connectionTimeoutMillis: 30 * SECOND,
  });
  pool.on('error', (err) => log.warn({ err }, 'An idle database connection broke'));
  const listeners = new Set<pg.Client>();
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

  return {
    adapter: new PrismaPg(pool),
    async withSession(work) {
      const client = await pool.connect().catch((error: unknown) => {
        throw new Error(`Cannot connect to the database at LESSONLOOP_DATABASE_URL: ${messageOf(error)}`);
      });
      try {
        await work({ exec: (sql) => client.query(sql), query: (sql, values) => client.query(sql, values) });
      } finally {
        client.release();
      }
    },
    listen,
    maintain: async () => {},
    async close() {
      closed = true;
      await Promise.all([pool.end(), ...[...listeners].map((client) => client.end())]);
    },
  };
}

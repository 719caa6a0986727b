import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { Duplex } from 'node:stream';
import { MessageChannel, Worker } from 'node:worker_threads';
import pg from 'pg';
import type { Log } from '../log.js';
import { packagePath } from '../package-path.js';
import type { Engine } from './database.js';
import { openPool } from './pool.js';

/**
 * PGlite in a thread of its own, so that a long query holds up only those who need the database. It takes no lock,
 * and two processes on one folder lose rows: the caller must hold the home's lock.
 */
export async function pgliteEngine(folder: string, log: Log): Promise<Engine> {
  const startThread = (): Worker =>
    new Worker(packagePath('dist/adapters/database/pglite-thread.js'), { workerData: folder, execArgv: [] });
  // Making the database takes memory that only its thread's end gives back.
  if (!existsSync(folder)) await once(startThread(), 'exit');
  const thread = startThread();
  await once(thread, 'message');

  const notices = new EventEmitter();
  const config = { max: 1, idleTimeoutMillis: 0, user: 'postgres', database: 'postgres', ssl: false };
  const { pool, ...shared } = openPool({ ...config, stream: () => socketTo(thread) }, log, (client) => {
    client.on('notification', ({ channel }) => notices.emit(channel));
    return client.query('ROLLBACK; DEALLOCATE ALL'); // Its one session outlives each connection.
  });
  const locks = new Set<string>();
  return {
    ...shared,
    async listen(channel, wake) {
      notices.on(channel, wake);
      await pool.query(`LISTEN ${pg.escapeIdentifier(channel)}`);
    },
    // That session would be granted every advisory lock that it asked for, and no other process can ask.
    async tryLock(name) {
      if (locks.has(name)) return undefined;
      locks.add(name);
      return { held: () => true, release: async () => void locks.delete(name) };
    },
    maintain: () => maintain(pool),
    async close() {
      await pool.end();
      thread.postMessage('close');
      await once(thread, 'exit');
    },
  };
}

/** A table at a time, so that requests get their turns on the one connection. The catalogue's statistics stay true. */
async function maintain(pool: pg.Pool): Promise<void> {
  const { rows: tables } = await pool.query<{ name: string; ours: boolean }>(
    `SELECT oid::regclass::text AS name, relnamespace = 'public'::regnamespace AS ours
     FROM pg_class WHERE relkind = 'r' ORDER BY ours DESC`,
  );
  for (const { name, ours } of tables) await pool.query(`VACUUM ${ours ? 'ANALYZE' : ''} ${name}`);
  await pool.query('CHECKPOINT');
}

/** As much of a socket as the driver uses. It sends a query's messages together, and they must arrive so. */
function socketTo(thread: Worker): Duplex {
  const { port1: ours, port2: theirs } = new MessageChannel();
  thread.postMessage(theirs, [theirs]);
  const socket = new Duplex({
    read() {},
    writev(chunks, done) {
      ours.postMessage(new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk))));
      done();
    },
    destroy(error, done) {
      ours.close();
      done(error);
    },
  });
  ours.on('message', (reply: Uint8Array) => socket.push(Buffer.from(reply.buffer)));
  socket.on('finish', () => socket.destroy());
  return Object.assign(socket, {
    setNoDelay() {},
    ref() {},
    connect: () => process.nextTick(() => socket.emit('connect')),
  });
}

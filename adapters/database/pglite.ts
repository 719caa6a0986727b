import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { Duplex } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import { MessageChannel, Worker } from 'node:worker_threads';
import pg from 'pg';
import type { Log } from '../log.js';
import { packagePath } from '../package-path.js';
import type { Engine } from './database.js';
import { hasRoom, noRoom, readOnlyWhileFull } from './full-disk.js';
import { openPool } from './pool.js';

/**
 * How much a function of WebAssembly runs before V8 optimises it. By default most of Postgres is optimised as it starts,
 * which takes several times the work of the start itself. With this, only what stays hot is.
 */
const OPTIMISE_LATER = '--wasm-tiering-budget=200000000';

/**
 * PGlite in a thread of its own, so that a long query holds up only those who need the database. It takes no lock,
 * and two processes on one folder lose rows: the caller must hold the home's lock.
 */
export async function pgliteEngine(folder: string, log: Log): Promise<Engine> {
  const startThread = (): Worker =>
    new Worker(packagePath('dist/program/pglite-thread.js'), { workerData: folder, execArgv: [] });
  if (!hasRoom(folder)) throw noRoom();
  setFlagsFromString(OPTIMISE_LATER);
  // Making the database takes memory that only its thread's end gives back.
  if (!existsSync(folder)) await once(startThread(), 'exit');
  let thread = startThread();
  await once(thread, 'message');
  // After a panic the next connection starts a new thread, in which Postgres recovers from its log.
  const connect = (): Duplex => {
    if (hasEnded(thread) && hasRoom(folder))
      thread = startThread().on('error', (err) => log.error({ err }, 'The database did not recover'));
    return socketTo(thread);
  };

  const notices = new EventEmitter();
  const config = { max: 1, idleTimeoutMillis: 0, user: 'postgres', database: 'postgres', ssl: false };
  const { pool, ...shared } = openPool({ ...config, stream: connect }, log, (client) => {
    client.on('notification', ({ channel }) => notices.emit(channel));
    const listens = notices.eventNames().map((channel) => `LISTEN ${pg.escapeIdentifier(String(channel))}`);
    return client.query(['ROLLBACK', 'DEALLOCATE ALL', ...listens].join(';')); // Its one session outlives each connection.
  });
  readOnlyWhileFull(pool, folder, log);
  const locks = new Set<string>();
  return {
    ...shared,
    writeMark: untilNextUse(pool, shared.writeMark),
    oneConnection: true,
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
    scrub: () => scrub(pool),
    maintain: async () => (hasRoom(folder) ? maintain(pool) : undefined),
    async close() {
      await pool.end();
      if (hasEnded(thread)) return;
      thread.postMessage('close');
      await once(thread, 'exit');
    },
  };
}

/** No one else can write, so an answer holds until the connection is used again. An idle server then asks nothing. */
function untilNextUse<T>(pool: pg.Pool, ask: () => Promise<T>): () => Promise<T> {
  let uses = 0;
  let known: { uses: number; answer: T } | undefined;
  pool.on('acquire', () => uses++);
  return async () => {
    if (known?.uses === uses && pool.idleCount > 0) return known.answer;
    const asked = uses + 1;
    known = { uses: asked, answer: await ask() };
    return known.answer;
  };
}

const hasEnded = (thread: Worker): boolean => thread.threadId === -1;

/** A table at a time, so that requests get their turns on the one connection. The catalogue's statistics stay true. */
async function maintain(pool: pg.Pool): Promise<void> {
  const { rows: tables } = await pool.query<{ name: string; ours: boolean }>(
    `SELECT oid::regclass::text AS name, relnamespace = 'public'::regnamespace AS ours
     FROM pg_class WHERE relkind = 'r' ORDER BY ours DESC`,
  );
  for (const { name, ours } of tables) await pool.query(`VACUUM ${ours ? 'ANALYZE' : ''} ${name}`);
  await pool.query('CHECKPOINT');
}

/** Building a vector index takes some 2 ms a row, and nothing else can use the database meanwhile. */
const MOST_VECTORS_REWRITTEN = 2_000;

/** Plain VACUUM only marks a row's space as free, so each table is written anew, with its indexes. */
async function scrub(pool: pg.Pool): Promise<number> {
  const { rows: tables } = await pool.query<{ name: string; rewrite: boolean }>(
    `SELECT oid::regclass::text AS name, relname <> 'Embedding' OR (SELECT count(vector) FROM "Embedding") <= $1 AS rewrite
     FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace`,
    [MOST_VECTORS_REWRITTEN],
  );
  for (const { name, rewrite } of tables) {
    // Statistics quote a column's values, and analysing an empty table leaves the old ones.
    await pool.query('DELETE FROM pg_statistic WHERE starelid = $1::regclass', [name]);
    await pool.query(`VACUUM (FULL ${rewrite}, ANALYZE) ${name}`);
  }
  await pool.query('VACUUM FULL pg_statistic');
  await replaceLog(pool);
  return tables.filter(({ rewrite }) => rewrite).length;
}

/** Moves the write-ahead log on until every file that it has now is deleted, those kept for reuse included. */
async function replaceLog(pool: pg.Pool): Promise<void> {
  const files = async (): Promise<string[]> =>
    (
      await pool.query<{ name: string }>(`SELECT name FROM pg_ls_waldir() WHERE name ~ '^[0-9A-F]{24}$'`)
    ).rows.map(({ name }) => name);
  const old = await files();
  for (let tries = old.length + 2; (await files()).some((name) => old.includes(name)); tries--) {
    if (tries === 0) throw new Error('The write-ahead log keeps its old files.');
    await pool.query('SELECT pg_switch_wal()');
    await pool.query('CHECKPOINT');
  }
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
  const hangUp = (): void => void socket.destroy();
  thread.once('exit', hangUp);
  socket.on('finish', hangUp).on('close', () => thread.off('exit', hangUp));
  return Object.assign(socket, {
    setNoDelay() {},
    ref() {},
    connect: () =>
      process.nextTick(() => (hasEnded(thread) ? socket.destroy(noRoom()) : socket.emit('connect'))),
  });
}

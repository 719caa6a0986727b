// How the embedded database meets a full disk. Postgres panics when its write-ahead log cannot grow, and cannot
// recover until there is room. So it stops taking writes a little before that, and reads go on.
import { existsSync, statfsSync } from 'node:fs';
import { dirname } from 'node:path';
import type pg from 'pg';
import type { Log } from '../log.js';

/** Two files of the write-ahead log, and as much again for Temporal, the vault and the server's log. */
const LEAST_MEGABYTES = 64;

export function hasRoom(folder: string): boolean {
  const { bavail, blocks, bsize } = statfsSync(existsSync(folder) ? folder : dirname(folder));
  // Some network and virtual file systems report no size at all.
  return blocks === 0 || bavail * bsize >= LEAST_MEGABYTES * 2 ** 20;
}

export function noRoom(): Error {
  const message = `The disk of the home folder is full. The database needs ${LEAST_MEGABYTES} MB free to start.`;
  return Object.assign(new Error(message), { code: 'ENOSPC' });
}

/** Looks at the disk, which takes microseconds, each time that the connection is handed out. */
export function readOnlyWhileFull(pool: pg.Pool, folder: string, log: Log): void {
  let known: { client?: pg.PoolClient; full: boolean } = { full: false };
  pool.on('acquire', (client) => {
    const full = !hasRoom(folder);
    if (client === known.client && full === known.full) return;
    if (full && !known.full) log.warn(`The disk has under ${LEAST_MEGABYTES} MB free, so nothing is stored`);
    if (!full && known.full) log.info('The disk has room again');
    known = { client, full };
    // It is queued before the caller's first statement, which meets any failure of the connection too.
    client.query(`SET default_transaction_read_only = ${full}`).catch(() => {});
  });
}

/** Whether a reply says that Postgres is ending, as when the disk fills within one transaction. PGlite would hang. */
export function isLastWord(reply: Uint8Array): boolean {
  const bytes = Buffer.from(reply.buffer, reply.byteOffset, reply.length);
  return bytes.includes('SPANIC\0VPANIC\0') || bytes.includes('SFATAL\0VFATAL\0');
}

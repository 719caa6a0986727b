// PGlite's thread. It is sent the bytes of Postgres's protocol and answers with them, as a socket would.
// Given a folder that is not there, it makes the database and ends.
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { isLastWord } from './full-disk.js';

const START_PARAMS = [
  ...PGlite.defaultStartParams,
  // The cache holds the vectors of some 10,000 memories and their index. Mapped the default way, all of it would be
  // written with zeros as it starts. This way, only what has been used takes memory.
  ...['-c', 'shared_buffers=64MB', '-c', 'shared_memory_type=sysv'],
  // It serves one connection, and would otherwise make room for 120. That one may hold as many locks as they.
  ...[
    '-c',
    'max_connections=1',
    '-c',
    'superuser_reserved_connections=0',
    '-c',
    'max_locks_per_transaction=1024',
  ],
  ...['-c', 'autovacuum_worker_slots=1', '-c', 'max_wal_senders=0'],
  // A file of the write-ahead log that is kept for reuse still holds text that has since been erased.
  ...['-c', 'wal_recycle=off'],
  // So its files are always new, and filling each with zeros first would hold up a commit for as long as that takes.
  ...['-c', 'wal_init_zero=off'],
];

async function open(folder: string): Promise<PGlite> {
  // The home's lock does this file's job. A kill can leave it empty, and Postgres would then never start again.
  await rm(join(folder, 'postmaster.pid'), { force: true });
  let cause: string | undefined; // PGlite's own error names none.
  const onStderr = (line: string): boolean => {
    cause = /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1] ?? cause;
    return false;
  };
  return PGlite.create(folder, { extensions: { vector }, startParams: START_PARAMS, onStderr }).catch(
    (error: unknown) => {
      throw cause ? new Error(`The database in ${folder} cannot start: ${cause}.`) : error;
    },
  );
}

/** Builds the folder beside its place, so that a kill in these seconds leaves no half-made database. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await open(draft)).close();
  await rename(draft, folder);
}

function serve(pglite: PGlite, connection: MessagePort): void {
  connection.on('message', (request: Uint8Array) => {
    const parts: Uint8Array[] = [];
    // It has run to its end when it returns: the promise is only for syncing a browser's files.
    void pglite.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (part) => (isLastWord(part) ? process.exit(1) : parts.push(part.slice())),
    });
    if (parts.length > 0) connection.postMessage(new Uint8Array(Buffer.concat(parts)));
  });
}

if (!existsSync(workerData)) {
  await initialise(workerData);
  process.exit();
}
const pglite = await open(workerData);
parentPort?.on('message', async (order: MessagePort | 'close') => {
  if (order !== 'close') return serve(pglite, order);
  await pglite.close();
  process.exit();
});
parentPort?.postMessage('ready');

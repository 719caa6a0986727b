// PGlite's thread. It is sent the bytes of Postgres's protocol and answers with them, as a socket would.
// Given a folder that is not there, it makes the database and ends.
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { isLastWord } from './full-disk.js';

const START_PARAMS = [
  ...PGlite.defaultStartParams,
  // All of the cache is resident from the start. This is half the default, and the system caches the files too.
  ...['-c', 'shared_buffers=64MB'],
  // A file of the write-ahead log that is kept for reuse still holds text that has since been erased.
  ...['-c', 'wal_recycle=off'],
];

const open = (folder: string): Promise<PGlite> =>
  PGlite.create(folder, { extensions: { vector }, startParams: START_PARAMS });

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

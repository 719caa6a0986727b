import { join } from 'node:path';
import { Connection, Client as TemporalClient } from '@temporalio/client';
import pg from 'pg';
import { inject } from 'vitest';
import { randomText } from '../../adapters/crypto.js';
import { restore } from '../../adapters/database/restore.js';
import { openLog } from '../../adapters/log.js';
import { createApi } from '../../api/app.js';
import { readLines } from '../../cli/lines.js';
import { databaseFor, withEngine } from '../../server/database.js';
import { listen } from '../../server/listen.js';
import { readSettings } from '../../server/settings.js';
import { wire } from '../../server/wire.js';
import { startWorker } from '../../worker/worker.js';
import { preparedHome, scratchFolder } from './scratch.js';

// `pg` warns once in a process of what its next version refuses, so this fails the run whichever test is first.
process.on('warning', (warning) => {
  if (warning.message.includes('pg@')) throw warning;
});

/** With this set, tests run on that PostgreSQL server, each system in a database of its own. */
export const POSTGRES_URL = process.env.LESSONLOOP_TEST_DATABASE_URL;

export async function createDatabase() {
  const name = `lessonloop_test_${randomText(8)}`;
  const admin = new pg.Client({ connectionString: POSTGRES_URL });
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`);
  return {
    url: Object.assign(new URL(POSTGRES_URL), { pathname: name }).href,
    drop: () => admin.query(`DROP DATABASE ${name} WITH (FORCE)`).finally(() => admin.end()),
  };
}

/**
 * The real API and worker in this process, wired as the server wires them. By default it is on the run's Temporal,
 * with an empty database and the true time. With `workerLater`, the first worker starts as `withoutWorker` ends.
 */
export async function startSystem(env = {}, { temporalAddress, backup, now, workerLater } = {}) {
  const postgres = POSTGRES_URL ? await createDatabase() : undefined;
  const home = postgres ? scratchFolder() : preparedHome({ migrated: !backup });
  const settings = readSettings({
    LESSONLOOP_HOME: home,
    LESSONLOOP_DATABASE_URL: postgres?.url,
    LESSONLOOP_EMBEDDINGS: 'off',
    ...env,
  });
  const logFile = join(home, 'server.log');
  const log = openLog(logFile, 'info');
  const target = {
    connection: { address: temporalAddress ?? inject('shared').temporalAddress },
    namespace: 'default',
    embedded: true,
  };
  if (backup)
    await withEngine(settings, (engine) =>
      engine.withSession((session) => restore(session, readLines(backup))),
    );
  const deps = await wire(settings, await databaseFor(settings, log), target, log);
  if (now) deps.now = now;
  const listener = await listen('127.0.0.1', 0);
  listener.serve(createApi(deps, { host: '127.0.0.1' }));
  let worker = workerLater ? undefined : await startWorker(deps, target);
  const temporal = new TemporalClient({ connection: Connection.lazy(target.connection) });

  return {
    deps,
    home,
    logFile,
    url: listener.url,
    temporal,
    /** Runs `work` with no worker and no relay, then starts new ones. */
    async withoutWorker(work) {
      await worker?.stop();
      try {
        return await work();
      } finally {
        worker = await startWorker(deps, target);
      }
    },
    async stop() {
      await Promise.all([worker?.stop(), listener.close()]);
      await Promise.all([deps.temporal.close(), temporal.connection.close(), deps.db.close()]);
      deps.embedder?.close();
      await postgres?.drop();
    },
  };
}

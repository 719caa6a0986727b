import { userInfo } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../adapters/database/database.js';
import { hasRoom } from '../adapters/database/full-disk.js';
import { readHomeFile, type ServerFile, writeHomeFile } from '../adapters/home.js';
import type { Log } from '../adapters/log.js';
import { packageVersion } from '../adapters/package-path.js';
import { createApi } from '../api/app.js';
import { toName } from '../domain/scopes.js';
import { SECOND } from '../domain/time.js';
import { operatorTokens } from '../services/access/tokens.js';
import { startWorker } from '../worker/worker.js';
import { fetchLocalModel } from './embeddings.js';
import { shrinkHeapWhenIdle } from './idle-heap.js';
import type { Undo } from './lifetime.js';
import type { Listener } from './listen.js';
import { followChosenModel } from './model.js';
import { startMonitor } from './monitor.js';
import type { Settings } from './settings.js';
import { fallAsleep } from './sleep/fall-asleep.js';
import type { Supervisor } from './sleep/supervised.js';
import type { TemporalServer } from './temporal.js';
import { wire } from './wire.js';

/** An embedder that takes longer is not merely loading. */
const LONGEST_WARM_UP = 3 * SECOND;

interface Opened {
  settings: Settings;
  db: Database;
  temporal: TemporalServer;
  listener: Listener;
  log: Log;
  wakes: boolean;
}

export interface Serving extends ServerFile {
  adminToken: string;
  /** Waits for the embedder, and then tells hooks that the server no longer sleeps. */
  finishWaking(): Promise<void>;
  /** Resolves once `supervisor` has taken over from the idle server, which is then to be stopped. */
  fallAsleep(supervisor: Supervisor): Promise<void>;
}

/** Starts the worker and the API in this process, and tells the home folder where they are. */
export async function serve(
  { settings, db, temporal, listener, log, wakes }: Opened,
  say: (message: string) => void,
  undo: Undo,
): Promise<Serving> {
  const { home, LESSONLOOP_HOST: host, LESSONLOOP_PUBLIC_URL: publicUrl } = settings;
  await fetchLocalModel(settings, say);

  const deps = await wire(settings, db, temporal, log, listener.url);
  undo.push(followChosenModel(deps, settings));
  const last = readHomeFile(home, 'server.json');
  const earlier = { admin: readHomeFile(home, 'admin.json').token, agent: last.agentToken };
  const tokens = await operatorTokens(deps, login(), earlier);
  const worker = await startWorker(deps, temporal, settings.LESSONLOOP_VAULT ? home : undefined);
  undo.push(() => deps.embedder?.close(), deps.temporal.close, worker.stop, shrinkHeapWhenIdle());

  const metricsUrl = await startMonitor(settings, deps, undo);
  listener.serve(createApi(deps, { host, publicUrl }, temporal));
  const server = {
    url: listener.url,
    temporalAddress: temporal.address,
    temporalUiUrl: temporal.uiUrl,
    agentToken: tokens.agent,
    version: packageVersion(),
  };
  writeHomeFile(home, 'admin.json', { token: tokens.admin });
  writeHomeFile(home, 'server.json', { ...server, asleep: wakes ? last.asleep : undefined });
  log.info({ url: listener.url, metricsUrl }, 'Started');
  return {
    ...server,
    adminToken: tokens.admin,
    async finishWaking() {
      if (!wakes) return;
      await Promise.race([deps.embedder?.space().catch(() => {}), sleep(LONGEST_WARM_UP)]);
      while (!hasRoom(home)) await sleep(SECOND);
      writeHomeFile(home, 'server.json', server);
    },
    fallAsleep: (supervisor) => fallAsleep({ settings, deps, listener, worker, server }, supervisor),
  };
}

function login(): string {
  try {
    return toName(userInfo().username, 'me');
  } catch {
    return 'me'; // In a container, a user id may have no name.
  }
}

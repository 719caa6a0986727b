// The API and the worker as processes of their own, any number of each, on PostgreSQL and a Temporal cluster.
import { getPriority, setPriority } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { Log } from '../adapters/log.js';
import { warnOfUnusableProxies } from '../adapters/proxy.js';
import { SECOND } from '../domain/time.js';
import type { Deps } from '../services/store/deps.js';
import { migratedDatabase } from './database.js';
import { fetchLocalModel } from './embeddings.js';
import type { Undo } from './lifetime.js';
import { listen } from './listen.js';
import { startMonitor } from './monitor.js';
import { refuseUnsupportedPlatform } from './platform.js';
import type { Settings } from './settings.js';
import { type TemporalServer, temporalFor } from './temporal.js';
import { wire } from './wire.js';

/** Within the 30 s after which orchestrators usually kill. */
const DRAIN = 20 * SECOND;
/** A hundred a second: far above a team of agents on one token, and low enough to contain a runaway loop. */
const REQUESTS_PER_MINUTE = 6_000;
/** By default V8 lets a heap reach four times what is alive in it, so that a long import's garbage sets the peak. */
const COLLECT_SOONER = '--heap-growing-percent=30';
/** On a core that both want, the worker then gets a tenth of what an API or the database gets. */
const WORKER_NICENESS = 10;

export async function startApi(given: Settings, log: Log, undo: Undo): Promise<object> {
  const settings = { ...given, LESSONLOOP_RATE_LIMIT: given.LESSONLOOP_RATE_LIMIT ?? REQUESTS_PER_MINUTE };
  const { LESSONLOOP_HOST: host, LESSONLOOP_PUBLIC_URL: publicUrl } = settings;
  const { createApi } = await import('../api/app.js');
  const { deps, temporal } = await connectShared(settings, log, undo);
  const metricsUrl = await startMonitor(settings, deps, undo);
  const listener = await listen(host, settings.LESSONLOOP_PORT);
  undo.push(() => listener.close(DRAIN));
  listener.serve(createApi(deps, { host, publicUrl }, temporal));
  return { url: listener.url, metricsUrl };
}

export async function startLoneWorker(settings: Settings, log: Log, undo: Undo): Promise<object> {
  refuseUnsupportedPlatform();
  lowerPriority(log);
  const { startWorker } = await import('../worker/worker.js');
  const { deps, temporal } = await connectShared(settings, log, undo);
  const metricsUrl = await startMonitor(settings, deps, undo, { needsTemporal: true });
  const worker = await startWorker(deps, temporal, settings.LESSONLOOP_VAULT ? settings.home : undefined);
  undo.push(worker.stop);
  return { metricsUrl };
}

/** Agents wait for an API, and not for a worker. On Linux, only the threads that start later inherit this. */
function lowerPriority(log: Log): void {
  try {
    if (getPriority() === 0) setPriority(WORKER_NICENESS); // Any other is the operator's choice.
  } catch (err) {
    log.warn({ err }, 'The worker keeps its usual priority');
  }
}

async function connectShared(
  settings: Settings,
  log: Log,
  undo: Undo,
): Promise<{ deps: Deps; temporal: TemporalServer }> {
  const missing = [
    ...(settings.LESSONLOOP_DATABASE_URL ? [] : ['LESSONLOOP_DATABASE_URL']),
    ...(settings.externalTemporal ? [] : ['TEMPORAL_ADDRESS']),
  ];
  if (missing.length > 0)
    throw new Error(`Set ${missing.join(' and ')}, or run everything in one process with \`lessonloop up\`.`);
  setFlagsFromString(COLLECT_SOONER);
  const say = (message: string): void => log.info(message);
  warnOfUnusableProxies(say);
  const db = await migratedDatabase(settings, log);
  undo.push(db.close);
  const temporal = await temporalFor(settings, log, say);
  await fetchLocalModel(settings, say);
  const deps = await wire(settings, db, temporal, log);
  undo.push(() => deps.embedder?.close(), deps.temporal.close, deps.background.settled);
  return { deps, temporal };
}

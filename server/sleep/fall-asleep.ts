import { setTimeout as sleep } from 'node:timers/promises';
import { hasRoom } from '../../adapters/database/full-disk.js';
import { type ServerFile, type Sleep, writeHomeFile } from '../../adapters/home.js';
import { later, MINUTE, SECOND } from '../../domain/time.js';
import { identify } from '../../services/access/tokens.js';
import { readHealth } from '../../services/operations/health.js';
import { nextWorkAt } from '../../services/outbox/next-work.js';
import type { Deps } from '../../services/store/deps.js';
import { vaultRoots } from '../../worker/vault.js';
import type { Worker } from '../../worker/worker.js';
import type { Listener } from '../listen.js';
import type { Settings } from '../settings.js';
import { portsOf } from '../temporal.js';
import type { Supervisor } from './supervised.js';

export interface Awake {
  settings: Settings;
  deps: Deps;
  listener: Listener;
  worker: Worker;
  server: ServerFile;
}

/** Each chore has had its turn this long after a change. */
const SETTLED = 3 * SECOND;
/** Work that is nearer than this is cheaper to wait for than to wake for. */
const SHORTEST_SLEEP = MINUTE;

/** Work can also come through a Temporal that is not ours, and a server that is monitored is expected to be there. */
function sleepAfter(settings: Settings): number {
  const { LESSONLOOP_SLEEP_AFTER: after, LESSONLOOP_METRICS_PORT: metricsPort, externalTemporal } = settings;
  return after === 'off' || externalTemporal || metricsPort !== undefined ? Infinity : after;
}

/**
 * Resolves once the server has had no request for a while and has no work, and its supervisor has taken over. The
 * caller then stops it. Scheduled work is no reason to stay awake, since some falls due every quarter of an hour.
 */
export async function fallAsleep(awake: Awake, supervisor: Supervisor): Promise<void> {
  const { settings, deps, listener, worker } = awake;
  const afterMs = sleepAfter(settings);
  const usedAtStart = supervisor.occasion === 'timer' ? -Infinity : performance.now();
  const untilIdle = (): number => Math.max(usedAtStart, listener.lastUse()) + afterMs - performance.now();
  const untouchedSince = async (time: number): Promise<boolean> =>
    (await worker.lastChange().catch(() => time)) < time && listener.lastUse() < time;

  for (;;) {
    await sleep(Math.min(Math.max(untilIdle(), SECOND), MINUTE));
    if (untilIdle() > 0) continue;
    const lookedAt = performance.now();
    // Whatever cannot be found out, as when Temporal is away, keeps the server awake.
    const asleep = await planSleep(awake, Math.min(SHORTEST_SLEEP, afterMs)).catch(() => undefined);
    if (!asleep || !(await untouchedSince(lookedAt))) continue;

    writeHomeFile(settings.home, 'server.json', { ...awake.server, asleep });
    await supervisor.handOver(listener.socket, {
      at: asleep.until ? Date.parse(asleep.until) : null,
      folders: settings.LESSONLOOP_VAULT ? vaultRoots(settings.home) : [],
      ports: Object.values(portsOf(awake.server)),
    });
    await listener.close();
    if (!(await untouchedSince(lookedAt))) supervisor.tell('used');
    deps.log.info({ until: asleep.until }, 'Going to sleep');
    return;
  }
}

/** Undefined if there is work to do, or no room on the disk to wake in. */
async function planSleep(
  { settings, deps, worker, server }: Awake,
  shortestMs: number,
): Promise<Sleep | undefined> {
  if (performance.now() - (await worker.lastChange()) < SETTLED || !hasRoom(settings.home)) return undefined;
  const until = await nextWorkAt(deps);
  if (until && until < later(deps.now(), shortestMs)) return undefined;
  const agent = await identify(deps, server.agentToken);
  const health = agent && (await readHealth(deps, agent));
  return {
    supervisor: process.ppid,
    since: deps.now().toISOString(),
    until: until?.toISOString() ?? null,
    health,
  };
}

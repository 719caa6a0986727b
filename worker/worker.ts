import { setTimeout as sleep } from 'node:timers/promises';
import type { TemporalTarget } from '../adapters/temporal/temporal.js';
import { MINUTE, SECOND } from '../domain/time.js';
import { searchUpkeep } from '../services/operations/search-upkeep.js';
import { relayOutbox } from '../services/outbox/relay.js';
import { sweep } from '../services/outbox/sweep.js';
import { refreshAllSummaries } from '../services/projects/summaries.js';
import { asBulk } from '../services/store/bulk.js';
import type { Deps } from '../services/store/deps.js';
import { OUTBOX_CHANNEL } from '../services/store/outbox.js';
import { recountSome } from '../services/store/tallies.js';
import { type Chores, startChores } from './chores.js';
import { type Chore, type Running, repeat } from './repeat.js';
import { serveTaskQueue } from './temporal-worker.js';
import { keepVaults, WORKER_PACE } from './vault.js';

/** With Temporal away the SDK cannot say goodbye. All work is safe to cut off, so stopping waits no longer. */
const STOP_WAIT = 6 * SECOND;
/** A start has better uses for its cores. */
const MAINTENANCE_DELAY = 15 * SECOND;

export type Worker = Pick<Chores, 'lastChange' | 'stop'>;

/** Starts all that happens in the background. None of it needs Temporal to be there yet. With no `vaultHome`, no vault is kept. */
export function startWorker(deps: Deps, target: TemporalTarget, vaultHome?: string): Promise<Worker> {
  return asBulk(deps, () => startParts(deps, target, vaultHome));
}

async function startParts(deps: Deps, target: TemporalTarget, vaultHome?: string): Promise<Worker> {
  await refreshAllSummaries(deps);
  const chores = startChores(deps);
  const relay = chores.start({
    name: 'The outbox relay',
    everyMs: SECOND,
    work: () => relayOutbox(deps),
  });
  await deps.db.listen(OUTBOX_CHANNEL, relay.wake);
  const every = (everyMs: number, name: string, work: (stopping: AbortSignal) => Promise<unknown>): Running =>
    chores.start({ name, everyMs, work: (stopping) => work(stopping).then(() => false) });
  let hasSwept = false;
  const parts = [
    chores,
    relay,
    every(SECOND, 'The Temporal worker', (stopping) => serveTaskQueue(deps, target, stopping)),
    chores.start({ name: 'Indexing for search', everyMs: SECOND, work: searchUpkeep(deps) }),
    chores.start({ name: 'Keeping tallies', everyMs: 5 * SECOND, work: () => recountSome(deps) }),
    every(MINUTE, 'The sweep', async () => {
      await sweep(deps);
      hasSwept = true;
    }),
    every(
      MINUTE,
      "Limiting Temporal's file",
      async () => target.isFull?.() && deps.temporal.deleteOldestRuns(deps.now()),
    ),
    every(2 * SECOND, 'Keeping statistics', deps.db.analyseGrown),
    repeat(deps.log, { name: 'Database maintenance', everyMs: 10 * MINUTE, work: maintenance(deps, chores) }),
    ...(vaultHome ? [keepVaults(deps, vaultHome, WORKER_PACE, chores)] : []),
  ];

  return {
    // The first sweep may yet find work, such as a schedule whose time passed while the laptop was shut.
    lastChange: async () => (hasSwept ? chores.lastChange() : performance.now()),
    async stop() {
      await Promise.race([
        Promise.all(parts.map((part) => part.stop())).then(deps.background.settled),
        sleep(STOP_WAIT, null, { ref: false }),
      ]);
    },
  };
}

function maintenance({ db }: Pick<Deps, 'db'>, chores: Chores): Chore['work'] {
  let doneUpTo = 0;
  return async (signal) => {
    await sleep(MAINTENANCE_DELAY, null, { signal });
    if ((await chores.lastChange()) > doneUpTo) await db.maintain();
    doneUpTo = await chores.lastChange(); // Its own writes call for no more.
    return false;
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { TemporalTarget } from '../adapters/temporal/temporal.js';
import { MINUTE, SECOND } from '../domain/time.js';
import { searchUpkeep } from '../services/operations/search-upkeep.js';
import { relayOutbox } from '../services/outbox/relay.js';
import { sweep } from '../services/outbox/sweep.js';
import { refreshAllSummaries } from '../services/projects/summaries.js';
import type { Deps } from '../services/store/deps.js';
import { OUTBOX_CHANNEL } from '../services/store/outbox.js';
import { recountSome } from '../services/store/tallies.js';
import { type Running, repeat } from './repeat.js';
import { serveTaskQueue } from './temporal-worker.js';
import { keepVaults } from './vault.js';

/** With Temporal away the SDK cannot say goodbye. All work is safe to cut off, so stopping waits no longer. */
const STOP_WAIT = 6 * SECOND;
/** A start has better uses for its cores. */
const MAINTENANCE_DELAY = 15 * SECOND;

/** Starts all that happens in the background. None of it needs Temporal to be there yet. With no `vaultHome`, no vault is kept. */
export async function startWorker(deps: Deps, target: TemporalTarget, vaultHome?: string): Promise<Running> {
  const every = (everyMs: number, name: string, work: (stopping: AbortSignal) => Promise<unknown>): Running =>
    repeat(deps.log, { name, everyMs, work: (stopping) => work(stopping).then(() => false) });

  await refreshAllSummaries(deps);
  const relay = repeat(deps.log, {
    name: 'The outbox relay',
    everyMs: SECOND,
    work: () => relayOutbox(deps),
  });
  await deps.db.listen(OUTBOX_CHANNEL, relay.wake);
  const parts = [
    relay,
    every(SECOND, 'The Temporal worker', (stopping) => serveTaskQueue(deps, target, stopping)),
    repeat(deps.log, { name: 'Indexing for search', everyMs: SECOND, work: searchUpkeep(deps) }),
    repeat(deps.log, { name: 'Keeping tallies', everyMs: 5 * SECOND, work: () => recountSome(deps) }),
    every(MINUTE, 'The sweep', () => sweep(deps)),
    every(10 * MINUTE, 'Database maintenance', async (signal) => {
      await sleep(MAINTENANCE_DELAY, null, { signal });
      await deps.db.maintain();
    }),
    every(2 * SECOND, 'Keeping statistics', deps.db.analyseGrown),
    ...(vaultHome ? [keepVaults(deps, vaultHome)] : []),
  ];

  return {
    async stop() {
      await Promise.race([
        Promise.all(parts.map((part) => part.stop())).then(deps.background.settled),
        sleep(STOP_WAIT, null, { ref: false }),
      ]);
    },
  };
}

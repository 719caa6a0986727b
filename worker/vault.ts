import { join } from 'node:path';
import type { SessionLock } from '../adapters/database/database.js';
import { systemCodeOf } from '../adapters/folder.js';
import { DEFAULT_ORG } from '../domain/access.js';
import { messageOf } from '../domain/errors.js';
import { SECOND } from '../domain/time.js';
import type { Deps } from '../services/store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../services/store/diagnoses.js';
import { openVaultSync, PACE, type Queue, type VaultSync, vaultQueues } from '../services/vault/sync.js';
import type { Chores } from './chores.js';
import { type Running, repeat } from './repeat.js';

export const WORKER_PACE = { ...PACE, tickMs: SECOND / 2, lockMs: 5 * SECOND };

/** The vault of the first organisation, and the folder of the others'. */
export const vaultRoots = (home: string): [string, string] => [join(home, 'vault'), join(home, 'vaults')];

export function vaultFolder(home: string, org: string): string {
  const [first, others] = vaultRoots(home);
  return org === DEFAULT_ORG ? first : join(others, org);
}

/** Keeps every organisation's vault for as long as this worker holds the lock. The others stand by. */
export function keepVaults(
  deps: Deps,
  home: string,
  pace = WORKER_PACE,
  chores: Pick<Chores, 'start' | 'noteChange'> = {
    start: (chore) => repeat(deps.log, chore),
    noteChange() {},
  },
): Running {
  const syncs = new Map<string, VaultSync>();
  const restingUntil = new Map<string, number>();
  let lock: SessionLock | undefined;
  let askedAt = -Infinity;

  function close(org: string): void {
    syncs.get(org)?.close();
    syncs.delete(org);
  }

  async function holdsLock(): Promise<boolean> {
    if (lock?.held()) return true;
    for (const org of syncs.keys()) close(org);
    if (performance.now() - askedAt < pace.lockMs) return false;
    askedAt = performance.now();
    lock = await deps.db.tryLock('lessonloop:vault').catch(lockFailed);
    if (lock) for (const { org } of await vaultQueues(deps)) await clearDiagnosis(deps, org, 'vault-lock');
    return lock !== undefined;
  }

  async function lockFailed(error: unknown): Promise<never> {
    const message = `No vault is kept, since the database refused its lock: ${messageOf(error)}`;
    for (const { org } of await vaultQueues(deps)) await recordDiagnosis(deps, org, 'vault-lock', message);
    throw error;
  }

  /** A vault that fails rests for a while, and stops no other. */
  async function step(queue: Queue): Promise<boolean> {
    const { org } = queue;
    if (performance.now() < (restingUntil.get(org) ?? 0)) return false;
    try {
      if (syncs.get(org)?.lost()) close(org);
      const sync =
        syncs.get(org) ?? (await openVaultSync(deps, org, vaultFolder(home, org), pace, chores.noteChange));
      syncs.set(org, sync);
      return await sync.step(queue);
    } catch (err) {
      restingUntil.set(org, performance.now() + pace.lockMs);
      deps.log.error({ err, org }, 'The vault failed');
      const cause = systemCodeOf(err) ?? "the server's log has the cause";
      await recordDiagnosis(deps, org, 'vault', `The vault cannot be kept (${cause}).`);
      return false;
    }
  }

  const chore = chores.start({
    name: 'The vault',
    everyMs: pace.tickMs,
    async work() {
      if (!(await holdsLock())) return false;
      let more = false;
      for (const queue of await vaultQueues(deps)) more = (await step(queue)) || more;
      return more;
    },
  });

  return {
    async stop() {
      await chore.stop();
      for (const org of syncs.keys()) close(org);
      await lock?.release();
    },
  };
}

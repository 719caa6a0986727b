import { join } from 'node:path';
import { openLog } from '../adapters/log.js';
import { databaseFor } from '../server/database.js';
import { readSettings } from '../server/settings.js';
import { wire } from '../server/wire.js';
import type { Deps } from '../services/store/deps.js';

/** The database with no server around it, so that all the CPU that is spent is the work's. */
export async function withStore<T>(env: NodeJS.ProcessEnv, work: (deps: Deps) => Promise<T>): Promise<T> {
  const settings = readSettings(env);
  const log = openLog(join(settings.home, 'server.log'), 'warn');
  const db = await databaseFor(settings, log);
  const deps = await wire(settings, db, { connection: {}, namespace: 'default', embedded: true }, log);
  return work(deps).finally(db.close);
}

/** The seconds of this process's CPU that `work` takes. The embedded database runs in it, and other programs do not. */
export async function cpuOf(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

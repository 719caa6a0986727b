import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { backUp } from '../adapters/database/backup.js';
import { type Database, type Engine, openDatabase } from '../adapters/database/database.js';
import { migrate, migrationsOf } from '../adapters/database/migrate.js';
import { type Log, openLog, STDERR } from '../adapters/log.js';
import { lockHome } from './home-lock.js';
import type { Settings } from './settings.js';

const BEFORE_UPGRADE = 'before-upgrade-';

/** For the embedded database, the caller holds the home's lock. */
async function engineFor({ LESSONLOOP_DATABASE_URL: url, home }: Settings, log: Log): Promise<Engine> {
  if (url) return (await import('../adapters/database/postgres.js')).postgresEngine(url, log);
  return (await import('../adapters/database/pglite.js')).pgliteEngine(join(home, 'database'), log);
}

async function open(engine: Engine, prepare: () => Promise<unknown>): Promise<Database> {
  try {
    await prepare();
    return openDatabase(engine);
  } catch (error) {
    await engine.close();
    throw error;
  }
}

/** The database with all migrations applied. */
export async function databaseFor(
  settings: Settings,
  log: Log,
  say?: (message: string) => void,
): Promise<Database> {
  const engine = await engineFor(settings, log);
  return open(engine, () => upgrade(engine, settings, say));
}

/** The database as it stands. Where many processes share one, the operator says when it migrates. */
export async function migratedDatabase(settings: Settings, log: Log): Promise<Database> {
  const engine = await engineFor(settings, log);
  return open(engine, async () => {
    const { pending } = await engine.withSession(migrationsOf);
    if (pending.length > 0)
      throw new Error('The database is not up to date. Run `lessonloop migrate` first.');
  });
}

/** Applies the missing migrations, all or none, and names them. Embedded data is backed up first. */
export async function upgrade(
  engine: Engine,
  { LESSONLOOP_DATABASE_URL: url, home }: Settings,
  say?: (message: string) => void,
): Promise<string[]> {
  const { applied, pending } = await engine.withSession(migrationsOf);
  if (pending.length === 0) return [];
  if (!url && applied.length > 0) {
    const folder = join(home, 'backups');
    const name = `${BEFORE_UPGRADE}${pending[0]}.jsonl.gz`;
    await engine.withSession((session) => backUp(session, join(folder, name)));
    say?.(`Upgrading the database. Its backup is ${join(folder, name)}.`);
    // Only the latest is kept, since each holds whatever has been forgotten since.
    for (const older of await readdir(folder))
      if (older.startsWith(BEFORE_UPGRADE) && older !== name) await rm(join(folder, older));
  }
  return engine.withSession(migrate);
}

/** For a command that works on the database itself, with no server. */
export async function withEngine<T>(settings: Settings, work: (engine: Engine) => Promise<T>): Promise<T> {
  const unlock = settings.LESSONLOOP_DATABASE_URL ? undefined : lockHome(settings.home);
  try {
    const engine = await engineFor(settings, openLog(STDERR, 'warn'));
    return await work(engine).finally(engine.close);
  } finally {
    unlock?.();
  }
}

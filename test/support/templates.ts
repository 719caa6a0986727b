import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from '../../adapters/crypto.js';
import { knownMigrations, migrate, migrationSql } from '../../adapters/database/migrate.js';
import { packagePath } from '../../adapters/package-path.js';

const CACHE = packagePath('node_modules/.cache/lessonloop');
const MIGRATED = 'migrated-database-';

/** Two databases for servers to copy. Each takes seconds to make, so they are kept until what made them changes. */
export async function makeTemplates(log) {
  const open = async (folder) =>
    (await import('../../adapters/database/pglite.js')).pgliteEngine(folder, log);
  const names = await knownMigrations();
  const version = sha256(JSON.stringify([names, await Promise.all(names.map(migrationSql))]));
  const [empty, migrated] = [join(CACHE, 'empty-database'), join(CACHE, MIGRATED + version)];
  await mkdir(CACHE, { recursive: true });
  if (!existsSync(empty)) await (await open(empty)).close();
  if (existsSync(migrated)) return { empty, migrated };

  for (const name of await readdir(CACHE))
    if (name.startsWith(MIGRATED)) await rm(join(CACHE, name), { recursive: true });
  const draft = await mkdtemp(join(CACHE, MIGRATED));
  await cp(empty, draft, { recursive: true });
  const engine = await open(draft);
  await engine.withSession(migrate).finally(engine.close);
  await rename(draft, migrated);
  return { empty, migrated };
}

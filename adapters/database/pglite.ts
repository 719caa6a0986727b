import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import type { Engine } from './database.js';

const open = (folder: string): Promise<PGlite> => PGlite.create(folder, { extensions: { vector } });

/** PGlite takes no lock, and two processes on one folder lose rows: the caller must hold the home's lock. */
export async function pgliteEngine(folder: string): Promise<Engine> {
  if (!existsSync(folder)) await initialise(folder);
  const pglite = await open(folder);
  const locks = new Set<string>();
  return {
    adapter: new PrismaPGlite(pglite),
    withSession: (work) => pglite.transaction(work),
    async listen(channel, wake) {
      await pglite.listen(channel, wake);
    },
    // Its one session would be granted every advisory lock that it asked for, and no other process can ask.
    async tryLock(name) {
      if (locks.has(name)) return undefined;
      locks.add(name);
      return { held: () => true, release: async () => void locks.delete(name) };
    },
    async maintain() {
      await pglite.exec('VACUUM ANALYZE');
      await pglite.exec('CHECKPOINT');
    },
    close: () => pglite.close(),
  };
}

/** Builds the folder beside its place, so that a kill in these seconds leaves no half-made database. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await open(draft)).close();
  await rename(draft, folder);
}

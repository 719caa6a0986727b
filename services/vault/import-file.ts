import type { TextFile } from '../../adapters/folder.js';
import { showsConflict } from '../../domain/vault/body.js';
import { placeOf } from '../../domain/vault/layout.js';
import { idIn } from '../../domain/vault/note.js';
import { markChanged } from '../store/vault-changes.js';
import { transact } from '../store/write.js';
import { importNote } from './import-note.js';
import { importReadme } from './import-readme.js';
import { reportProblem } from './problems.js';
import type { SavedFile } from './saved-file.js';
import { markLinkers, type Vault } from './vault.js';

/** Brings the database up to date with one file, or reports why not. False if the file is not there. */
export async function importFile(vault: Vault, path: string): Promise<boolean> {
  const { deps, org, folder, stamps } = vault;
  const stamp = folder.stampOf(path);
  let file: TextFile | undefined;
  try {
    file = folder.read(path);
    if (file) await importSavedFile(vault, { ...file, path });
  } catch (error) {
    await reportProblem(vault, { path, subject: file && idIn(file.text) }, error);
    stamps.set(path, stamp ?? '');
    return true;
  }
  if (file) stamps.set(path, file.stamp);
  else await noteMissing(vault, path);
  await deps.db.queries.vaultProblem.deleteMany({ where: { org, path } });
  return file !== undefined;
}

function importSavedFile(vault: Vault, file: SavedFile): Promise<void> {
  const { org } = vault;
  const { path, stamp } = file;
  const place = placeOf(path);
  return transact(vault.deps, async (work) => {
    const { vaultFile } = work.tx;
    const taken = await (place?.holds === 'readme' ? importReadme : importNote)(work, vault, file);
    if (!taken) return;
    const { subject } = taken;
    const where = { org_subject: { org, subject } };
    const before = await vaultFile.findUnique({ where, select: { path: true } });
    const row = { ...taken, path, stamp, state: 'present' as const, showsConflict: showsConflict(file.text) };
    await vaultFile.upsert({ where, create: { org, ...row, links: [] }, update: row });
    // Another note that had this name was written over.
    await vaultFile.updateMany({
      where: { org, path, state: 'present', subject: { not: subject } },
      data: { state: 'missing' },
    });
    await markChanged(work.tx, org, [subject]);
    if (before && before.path !== path) await markLinkers(work.tx, org, [subject]);
  });
}

/** Nothing is forgotten yet: it may be half of a save or of a move. */
async function noteMissing({ deps: { db }, org, stamps, lookAt }: Vault, path: string): Promise<void> {
  const gone = await db.queries.vaultFile.updateManyAndReturn({
    where: { org, path, state: 'present' },
    data: { state: 'missing' },
    select: { subject: true },
  });
  stamps.delete(path);
  // A copy that was refused while this file stood can now take its place.
  const subject = { in: gone.map((file) => file.subject) };
  for (const copy of await db.queries.vaultProblem.findMany({ where: { org, subject } }))
    if (copy.path !== path) lookAt(copy.path);
}

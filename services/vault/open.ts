import { randomText } from '../../adapters/crypto.js';
import { FIRST_FOLDERS } from '../../domain/vault/layout.js';
import { transact } from '../store/write.js';
import { clearJournal, replayJournal } from './journal.js';
import type { Vault } from './vault.js';

export const MARK_FILE = '.lessonloop-vault';
const PAGE = 5_000;

/**
 * Makes sure that the folder is the one that the database describes, and loads what that says of its files.
 * Any other folder (a new one, a backup, another worker's) has deleted nothing: it is filled afresh.
 */
export async function recogniseFolder(vault: Vault): Promise<void> {
  const { deps, org, folder, stamps } = vault;
  const { queries } = deps.db;
  for (const path of FIRST_FOLDERS) folder.makeFolder(path);
  const marked = folder.read(MARK_FILE);
  const described = await queries.vault.findUnique({ where: { org } });
  if (!described || described.mark !== marked?.text.trim()) {
    const mark = randomText(20);
    clearJournal(vault);
    await startAfresh(vault, mark);
    folder.write(MARK_FILE, `${mark}\n`, marked);
    return;
  }

  await replayJournal(vault);
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: { subject: string; path: string; stamp: string }[] = await queries.$queryRaw`
      SELECT subject, path, stamp FROM "VaultFile"
      WHERE org = ${org} AND subject > ${after} AND state = 'present' ORDER BY subject LIMIT ${PAGE}`;
    for (const { path, stamp } of page) stamps.set(path, stamp);
    after = page[PAGE - 1]?.subject;
  }
}

function startAfresh({ deps, org }: Vault, mark: string): Promise<void> {
  return transact(deps, async ({ tx }) => {
    await tx.vault.upsert({ where: { org }, create: { org, mark }, update: { mark } });
    await tx.vaultFile.deleteMany({ where: { org } });
    await tx.vaultProblem.deleteMany({ where: { org } });
    await tx.$executeRaw`
      INSERT INTO "VaultChange" (org, subject)
      SELECT org, id FROM "Memory" WHERE org = ${org} AND status <> 'forgotten'
      UNION ALL SELECT org, 'readme:' || project FROM "Readme" WHERE org = ${org}
      ON CONFLICT DO NOTHING`;
  });
}

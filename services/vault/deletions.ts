import type { Rows } from '../../adapters/database/database.js';
import { projectOfSubject } from '../../domain/vault/layout.js';
import { MANY_FILES } from '../../domain/vault/status.js';
import { forget } from '../memory/forget.js';
import { removeReadme } from '../projects/readme.js';
import { markChanged } from '../store/vault-changes.js';
import { transact, type Work } from '../store/write.js';
import { inVault, type Vault } from './vault.js';

const PAGE = 50;

/** Decides about the files that have stayed away: a few were deleted on purpose, and many wait for a person. */
export function handleMissingFiles({ deps, org }: Vault): Promise<void> {
  return transact(deps, async ({ tx }) => {
    // A note that turned up broken or misplaced has not been deleted.
    const missing = await tx.$queryRaw<{ subject: string }[]>`
      SELECT subject FROM "VaultFile" f WHERE org = ${org} AND state = 'missing'
      AND NOT EXISTS (SELECT 1 FROM "VaultProblem" p WHERE p.org = f.org AND p.subject = f.subject)`;
    if (missing.length === 0) return;
    // Stragglers of an accident, as from a slow sync, join it.
    const accident =
      missing.length >= MANY_FILES || (await tx.vaultFile.findFirst({ where: { org, state: 'held' } }));
    await tx.$executeRaw`
      UPDATE "VaultFile" SET state = ${accident ? 'held' : 'confirmed'}, "confirmedBy" = NULL
      WHERE org = ${org} AND subject = ANY(${missing.map(({ subject }) => subject)}::text[])`;
  });
}

/** Forgets a page of what was deleted. True if there is more. */
export function forgetDeleted({ deps, org }: Vault): Promise<boolean> {
  return transact(deps, async (work) => {
    const files = await work.tx.vaultFile.findMany({ where: { org, state: 'confirmed' }, take: PAGE });
    for (const file of files) await forgetSubject(work, file);
    const subjects = files.map(({ subject }) => subject);
    await work.tx.vaultFile.deleteMany({ where: { org, subject: { in: subjects } } });
    await markChanged(work.tx, org, subjects); // A rule was not forgotten, so its note comes back.
    return files.length === PAGE;
  });
}

async function forgetSubject(work: Work, { org, subject, confirmedBy }: Rows.VaultFile): Promise<void> {
  const by = { ...inVault('Deleted in the vault'), ...(confirmedBy && { actor: confirmedBy }) };
  const project = projectOfSubject(subject);
  if (project) return removeReadme(work, { org, project }, by);
  const memory = await work.tx.memory.findFirst({ where: { org, id: subject, kind: { not: 'rule' } } });
  if (memory) await forget(work, memory, by);
}

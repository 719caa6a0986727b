import { z } from 'zod';
import { sha256 } from '../../adapters/crypto.js';
import type { Queries } from '../../adapters/database/database.js';
import type { Folder } from '../../adapters/folder.js';
import { Properties } from '../../domain/vault/note.js';
import type { Author } from '../memory/revisions.js';
import type { StoreWith } from '../store/deps.js';
import { markChanged } from '../store/vault-changes.js';

/** One organisation's vault, in the worker that keeps it. */
export interface Vault {
  deps: StoreWith<'priority'>;
  org: string;
  folder: Folder;
  /** Each file as we last saw it, which tells a person's save from our own without a query. */
  stamps: Map<string, string>;
  /** Has a file read, once it has lain still. */
  lookAt(path: string): void;
}

/** What a file said when it last agreed with the database. Edits on either side are measured from it. */
export const Baseline = Properties.extend({ textHash: z.string(), sectionHash: z.string().optional() });
export type Baseline = z.infer<typeof Baseline>;

export const fingerprint = (text: string): string => sha256(text).slice(0, 16);

/** Whoever can write to the vault is an operator, so an edit there is a person's word. */
export const inVault = (reason: string): Author => ({ actor: 'person:vault', reason, sourceType: 'person' });

/** Notes name each other's files, so they follow one that moves or goes. */
export async function markLinkers(queries: Queries, org: string, subjects: string[]): Promise<void> {
  if (subjects.length === 0) return;
  const linkers = await queries.vaultFile.findMany({
    select: { subject: true },
    where: { org, links: { hasSome: subjects } },
  });
  await markChanged(
    queries,
    org,
    linkers.map(({ subject }) => subject),
  );
}

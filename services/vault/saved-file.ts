import type { Rows } from '../../adapters/database/database.js';
import type { TextFile } from '../../adapters/folder.js';
import { Refusal } from '../../domain/errors.js';
import { idIn } from '../../domain/vault/note.js';
import type { Baseline, Vault } from './vault.js';

export interface SavedFile extends TextFile {
  path: string;
}

/** What a file turned out to be. */
export interface Taken extends Pick<Rows.VaultFile, 'subject' | 'scope'> {
  baseline: Baseline;
  displaced?: number;
}

/** Whether a subject's file still stands where it was, beside `file`. Some file systems give one file two spellings. */
export function hasOtherFile({ folder }: Vault, known: Rows.VaultFile | null, file: SavedFile): boolean {
  if (known?.state !== 'present' || known.path === file.path) return false;
  const stamp = folder.stampOf(known.path);
  if (stamp === undefined || stamp === file.stamp) return false;
  return (
    stamp === known.stamp || (idIn(folder.read(known.path)?.text ?? '') ?? known.subject) === known.subject
  );
}

export function refuseCopy({ subject }: Rows.VaultFile): never {
  throw new Refusal('INVALID', `It repeats ${subject}, which has a file already.`, { memoryId: subject });
}

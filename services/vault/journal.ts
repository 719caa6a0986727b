// Files are written before their rows commit. What a kill or an outage leaves between the two would look like a
// person's edit, or stay behind when its memory is forgotten, so a journal in the folder says that it is ours.

import { z } from 'zod';
import type { Queries } from '../../adapters/database/database.js';
import { guardItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { Baseline, fingerprint, markLinkers, type Vault } from './vault.js';

const JOURNAL = '.lessonloop-journal';

const Planned = z.object({
  subject: z.string(),
  scope: z.string(),
  path: z.string(),
  links: z.array(z.string()),
  showsConflict: z.boolean(),
  baseline: Baseline,
});
export type Written = z.infer<typeof Planned> & { org: string; stamp: string };

const Entry = z.union([z.object({ file: Planned, hash: z.string() }), z.object({ removed: z.string() })]);
type Entry = z.infer<typeof Entry>;

export function journalWrite({ folder }: Vault, file: z.infer<typeof Planned>, content: string): void {
  folder.append(JOURNAL, `${JSON.stringify({ file, hash: fingerprint(content) } satisfies Entry)}\n`);
}

export function journalRemoval({ folder }: Vault, subject: string): void {
  folder.append(JOURNAL, `${JSON.stringify({ removed: subject } satisfies Entry)}\n`);
}

export function clearJournal({ folder }: Vault): void {
  folder.remove(JOURNAL);
}

/** Makes the rows say what was done to the files. */
export async function recordFiles(
  tx: Queries,
  org: string,
  written: Written[],
  removed: string[],
): Promise<void> {
  const where = { org, subject: { in: [...removed, ...written.map(({ subject }) => subject)] } };
  const before = await tx.vaultFile.findMany({ where, select: { subject: true, path: true } });
  const moved = before.filter((old) =>
    written.some(({ subject, path }) => subject === old.subject && path !== old.path),
  );
  await tx.vaultFile.deleteMany({ where });
  await tx.vaultFile.createMany({ data: written });
  await markLinkers(tx, org, [...removed, ...moved.map(({ subject }) => subject)]);
}

/** Records the page that was cut off, if one was. Its changes are still queued. */
export async function replayJournal(vault: Vault): Promise<void> {
  const { deps, org, folder } = vault;
  const journal = folder.read(JOURNAL);
  if (!journal) return;
  const written: Written[] = [];
  const removed: string[] = [];
  for (const entry of journal.text.split('\n').flatMap(entryIn)) {
    if ('removed' in entry) {
      removed.push(entry.removed);
      continue;
    }
    folder.removeDraftOf(entry.file.path);
    const stamp = stampIfWritten(vault, entry.file.path, entry.hash);
    if (stamp) written.push({ ...entry.file, org, stamp });
  }
  await transact(deps, async ({ tx }) => {
    await recordFiles(tx, org, [], removed);
    const guard = await guardItems(deps, { org, kind: 'vault', tx });
    const process = (some: Written[]): Promise<Written[]> => recordFiles(tx, org, some, []).then(() => some);
    await guard.all(written, { nameOf: ({ subject }) => subject, process });
  });
  clearJournal(vault);
}

function entryIn(line: string): Entry[] {
  try {
    return [Entry.parse(JSON.parse(line))];
  } catch {
    return []; // The last line is empty, or was cut off.
  }
}

function stampIfWritten({ folder }: Vault, path: string, hash: string): string | undefined {
  try {
    const file = folder.read(path);
    return file && fingerprint(file.text) === hash ? file.stamp : undefined;
  } catch {
    return undefined; // Whoever takes it in reports why it cannot be read.
  }
}

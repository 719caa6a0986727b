import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

/** An empty folder, removed when the run ends. */
export const scratchFolder = () => mkdtempSync(join(inject('shared').scratch, 'folder-'));

/** A home whose database is already made and, unless told otherwise, migrated. Those are a server's slowest steps. */
export function preparedHome({ migrated = true } = {}) {
  const home = scratchFolder();
  const { templates } = inject('shared');
  execFileSync('cp', ['-R', migrated ? templates.migrated : templates.empty, join(home, 'database')]);
  return home;
}

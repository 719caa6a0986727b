import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

/** An empty folder, removed when the run ends. */
export const scratchFolder = () => mkdtempSync(join(inject('shared').scratch, 'folder-'));

/** A home whose database is already made, which spares a server its slowest step. */
export function preparedHome() {
  const home = scratchFolder();
  cpSync(inject('shared').template, join(home, 'database'), { recursive: true });
  return home;
}

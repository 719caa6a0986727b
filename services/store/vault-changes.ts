import type { Queries } from '../../adapters/database/database.js';

/** Has these subjects' files brought up to date. */
export async function markChanged(queries: Queries, org: string, subjects: string[]): Promise<void> {
  if (subjects.length === 0) return;
  await queries.$executeRaw`
    INSERT INTO "VaultChange" (org, subject) SELECT DISTINCT ${org}, unnest(${subjects}::text[])
    ON CONFLICT (org, subject) DO UPDATE SET version = EXCLUDED.version`;
}

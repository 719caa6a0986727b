import type { Health } from './health.js';
import { plural } from './text/clip.js';
import type { VaultStatus } from './vault/status.js';

export interface Trouble {
  where: string;
  message: string;
  since?: string;
}

/** What is failing now, for the command and the dashboard alike. */
export function problemsOf({ diagnoses, search, temporal, outbox }: Health, vault?: VaultStatus): Trouble[] {
  const { errors = [], conflicts = [], vanished } = vault ?? {};
  const gone = `${plural(vanished?.count ?? 0, 'file')} vanished together. \`lessonloop vault\` says how to settle that.`;
  const away =
    'Temporal does not answer. Agents can read and write, and learning catches up once it is back.';
  const parked = `${plural(outbox.parked, 'message')} to workflows kept failing, and ${outbox.parked === 1 ? 'is' : 'are'} parked.`;
  return [
    ...(temporal.reachable ? [] : [{ where: 'temporal', message: away }]),
    ...(outbox.parked > 0 ? [{ where: 'outbox', message: parked }] : []),
    ...diagnoses.map(({ part, message, firstAt }) => ({ where: part, message, since: firstAt })),
    ...(search.failure ? [{ where: 'search', message: search.failure }] : []),
    ...errors.map(({ path, line, message, since }) => ({
      where: line ? `${path}:${line}` : path,
      message,
      since,
    })),
    ...conflicts.map((where) => ({ where, message: 'This file shows both sides of an edit.' })),
    ...(vanished?.count ? [{ where: 'vault', message: gone }] : []),
  ];
}

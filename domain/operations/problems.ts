import { NO_ROOM } from '../errors.js';
import { plural } from '../text/clip.js';
import type { VaultTroubles } from '../vault/status.js';
import type { Health } from './health.js';
import { describeItem, kindOf } from './set-aside.js';

export interface Trouble {
  where: string;
  message: string;
  since?: string;
  /** For an item that was set aside. */
  setAside?: { id: string; resend?: string };
}

/** What is failing now, for the commands and the dashboard alike. */
export function problemsOf(health: Health, vault?: VaultTroubles): Trouble[] {
  const { diagnoses, search, temporal } = health;
  const { errors = [], conflicts = [], vanished } = vault ?? {};
  const gone = `${plural(vanished?.count ?? 0, 'file')} vanished together. \`lessonloop vault\` says how to settle that.`;
  const away =
    'Temporal does not answer. Agents can read and write, and learning catches up once it is back.';
  return [
    ...(temporal.reachable ? [] : [{ where: 'temporal', message: away }]),
    ...storageProblemsOf(health),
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

/** A full disk, and what was set aside. A server of 0.1.0 reports neither. */
export function storageProblemsOf({ database, setAside }: Partial<Health>): Trouble[] {
  const { count = 0, items = [] } = setAside ?? {};
  const more = `${plural(count - items.length, 'earlier item')} had to be set aside too.`;
  return [
    ...(database?.writable === false ? [{ where: 'database', message: NO_ROOM }] : []),
    ...items.map((item) => ({
      where: item.kind,
      message: describeItem(item),
      since: item.firstAt,
      setAside: { id: item.id, resend: kindOf(item.kind).resend },
    })),
    ...(count > items.length ? [{ where: 'set aside', message: more }] : []),
  ];
}

/** How to try again, for a terminal. */
export function retryAdvice({ setAside }: Trouble): string {
  if (!setAside) return '';
  return setAside.resend ?? `\`lessonloop retry ${setAside.id}\` tries it again.`;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../domain/time.js';

/** Several times the longest chain of outages, leases and retries. */
export const PATIENCE = 5 * MINUTE;

/** The first thing that `read` finds, or undefined once patience has run out. */
export async function poll<T>(
  read: () => Promise<T | undefined | false>,
  everyMs = 250,
): Promise<T | undefined> {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(everyMs)) {
    const found = await read();
    if (found) return found;
  }
  return undefined;
}

export async function waitFor<T>(
  what: string,
  read: () => Promise<T | undefined | false>,
  everyMs?: number,
): Promise<T> {
  const found = await poll(read, everyMs);
  if (!found) throw new Error(`Waited ${PATIENCE / MINUTE} minutes in vain for ${what}.`);
  return found;
}

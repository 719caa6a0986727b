import { readUntil } from '../services/wait.js';

/** Waits until `holds`, and fails if that takes longer than `ms`. */
export async function until(what: string, ms: number, holds: () => Promise<boolean>): Promise<void> {
  if (!(await readUntil(ms, holds, Boolean))) throw new Error(`Gave up waiting until ${what}.`);
}

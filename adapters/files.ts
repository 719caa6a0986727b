// Hooks load this on every tool call, so it uses no library.
import { chmodSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { parsed } from '../domain/text/parsed.js';
import type { Json } from '../domain/text/redact.js';

/** Undefined if the file is missing, or cannot be read. */
export function textAt(path: string): string | undefined {
  try {
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined; // An error takes far longer to make.
  } catch {
    return undefined;
  }
}

/** Undefined also if the file is not JSON. */
export const jsonAt = (path: string): Json | undefined => parsed(textAt(path) ?? '');

/** A reader sees the old file or the new one, never half of either. With no `mode`, the user's umask decides. */
export function replaceFile(path: string, content: string | Buffer, mode?: number): void {
  const draft = `${path}.${process.pid}.new`;
  try {
    writeFileSync(draft, content, { mode });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true }); // A full disk leaves an empty file.
    throw error;
  }
}

const LARGEST_LOG = 5e6;

/** Makes a large log `NAME.old`, in place of the last one. */
export function rotateIfLarge(path: string): void {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_LOG) renameSync(path, `${path}.old`);
}

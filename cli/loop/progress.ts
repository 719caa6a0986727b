import { closeSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { sha256 } from '../../adapters/crypto.js';
import { jsonAt, replaceFile } from '../../adapters/files.js';
import { tryLock } from '../../server/home-lock.js';

/** What a loop needs in order to resume, beyond what its task holds. */
const Progress = z.object({
  taskId: z.string(),
  /** The files as each failed attempt left them, and its own diff. Number 0 is the start. */
  failed: z.array(z.object({ number: z.int(), tree: z.string(), diff: z.string().optional() })),
  /** Saved before the check runs, so that a kill loses no attempt. */
  pending: z
    .object({
      number: z.int(),
      tree: z.string(),
      diff: z.string().optional(),
      tried: z.string(),
      ifPasses: z.string().optional(),
      ifFails: z.string().optional(),
      resultBefore: z.string(),
    })
    .optional(),
});
export type Progress = z.infer<typeof Progress>;

/** One goal's place in the home folder. */
export interface Workspace {
  snapshotStore: string;
  read(): Progress | undefined;
  save(progress: Progress): void;
  /** Keeps a change that is about to be undone, and gives its path. */
  keepRefused(id: string, patch: string): string;
  /** Forgets the task. Refused patches stay until the goal is started again. */
  close(): void;
  clear(): void;
}

/** Also takes the checkout's lock, which the system frees when this process ends. */
export function openWorkspace(home: string, checkout: string, folder: string, goal: string): Workspace {
  const short = (text: string): string => sha256(text).slice(0, 16);
  const parent = join(home, 'loops', short(checkout));
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const lock = openSync(join(parent, 'lock'), 'a+', 0o600);
  if (!tryLock(lock)) {
    closeSync(lock);
    throw new Error(`Another loop is running in ${checkout}. Two would undo each other's changes.`);
  }

  const place = join(parent, short(`${folder}\n${goal}`));
  const [file, snapshotStore] = [join(place, 'progress.json'), join(place, 'snapshots')];
  const write = (path: string, text: string): void => {
    mkdirSync(place, { recursive: true });
    replaceFile(path, text);
  };
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
  return {
    snapshotStore,
    read: () => Progress.safeParse(jsonAt(file)).data,
    save: (progress) => write(file, JSON.stringify(progress)),
    keepRefused(id, patch) {
      const path = join(place, `refused-${id.slice(0, 8)}.patch`);
      write(path, patch);
      return path;
    },
    close: () => [file, snapshotStore].forEach(remove),
    clear: () => remove(place),
  };
}

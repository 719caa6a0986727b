import { closeSync, openSync, rmSync, statfsSync, statSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFullDisk } from '../../adapters/database/outage.js';
import type { Part } from '../servers/program.js';

/** Anything larger is likely a disk that other programs need. */
const LARGEST_BYTES = 2 * 2 ** 30;

export function requireSmallDisk(folder: string): void {
  const { blocks, bsize } = statfsSync(folder);
  if (blocks * bsize > LARGEST_BYTES || statSync(folder).dev === statSync(dirname(folder)).dev)
    throw new Error(`${folder} must be the root of a file system of at most 2 GB, since the run fills it.`);
}

/** A disk that is "killed" by filling it to its last byte, and comes back when the filling is deleted. */
export function diskAt(folder: string): Part {
  const filling = join(folder, 'filling');
  return {
    name: 'disk',
    async kill() {
      const file = openSync(filling, 'a');
      const block = Buffer.alloc(2 ** 20);
      try {
        for (;;) writeSync(file, block);
      } catch (error) {
        if (!isFullDisk(error)) throw error;
      } finally {
        closeSync(file);
      }
    },
    start: async () => rmSync(filling, { force: true }),
  };
}

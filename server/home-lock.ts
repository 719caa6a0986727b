// The system frees the lock when its holder ends, even by `kill -9`. The file holds the holder's process id.
import { closeSync, constants, ftruncateSync, mkdirSync, openSync, readFileSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { refuseUnsupportedPlatform } from './platform.js';

/**
 * Windows lets no one else read what is locked, so the lock is on one byte past the process id. macOS locks only
 * whole files, and lets them be read.
 */
const LOCKED = process.platform === 'darwin' ? { offset: 0, length: 0 } : { offset: 64, length: 1 };

/** Loaded late, since the commands that only talk to a server also run where it has no build. */
export function tryLock(fd: number): boolean {
  const native: typeof import('fs-native-extensions') = createRequire(import.meta.url)(
    'fs-native-extensions',
  );
  return native.tryLock(fd, LOCKED.offset, LOCKED.length);
}

/** Keeps a second server out of a home folder. */
export function lockHome(home: string): () => void {
  const fd = takeLock(home);
  return () => closeSync(fd);
}

/** Gives the lock's file descriptor. A child that inherits it holds the lock too, except on Windows. */
export function takeLock(home: string): number {
  refuseUnsupportedPlatform();
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const path = join(home, 'lock');
  // Not for appending: Windows cannot truncate a file that was opened so.
  const fd = openSync(path, constants.O_RDWR | constants.O_CREAT, 0o600);
  if (!tryLock(fd)) {
    closeSync(fd);
    throw new Error(
      `Lessonloop is already running in ${home} (process ${readFileSync(path, 'utf8')}). Stop it, or set LESSONLOOP_HOME to another folder.`,
    );
  }
  ftruncateSync(fd);
  writeSync(fd, String(process.pid), 0);
  return fd;
}

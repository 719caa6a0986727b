import { type ChildProcess, spawn } from 'node:child_process';

/**
 * Kills `child` if this process ends first, even by `kill -9`. A shell waits on a pipe that only we hold open,
 * which costs a fortieth of the memory of another Node. On Windows a child that is not detached ends with us anyway.
 */
export function tether(child: ChildProcess): void {
  if (process.platform === 'win32' || child.pid === undefined) return;
  const watcher = spawn('/bin/sh', ['-c', 'read _; kill -9 "$0"', String(child.pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.on('error', () => {}); // With no shell, what is left behind is found at the next start.
  child.once('exit', () => watcher.kill('SIGKILL'));
}

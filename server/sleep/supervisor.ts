// The process that `lessonloop up` leaves running. It holds the home folder, and runs the server as its child, since
// only a process's end gives all its memory back. It stays small, so it loads neither the settings nor the CLI.
import { type ChildProcess, fork } from 'node:child_process';
import { Server } from 'node:net';
import { homeFolder } from '../../adapters/home.js';
import { packagePath } from '../../adapters/package-path.js';
import { tether } from '../../adapters/tether.js';
import { takeLock } from '../home-lock.js';
import { nextStopSignal } from '../lifetime.js';
import type { FromServer, Occasion, ToServer } from './messages.js';
import { keepWatch, type Watch } from './watch.js';

/**
 * V8's compilers take some 90 MB in blocks of 32 kB, which glibc would keep for good once they are freed. With these
 * settings it maps such a block by itself, and so gives it back. They are read only as a process starts.
 */
const FRUGAL = { MALLOC_MMAP_THRESHOLD_: '32768', MALLOC_TRIM_THRESHOLD_: '1048576', MALLOC_ARENA_MAX: '1' };

const START_ANEW = 'If this lasts, run `lessonloop down` and start it again.';

/** Runs `lessonloop up` with these flags until it is stopped. Rejects only if it cannot have the home folder. */
export async function supervise(flags: string[]): Promise<never> {
  const home = homeFolder();
  const main = packagePath('dist/cli/bin.cjs');
  const lock = takeLock(home);
  let [server, stopping]: [ChildProcess?, boolean?] = [];
  void nextStopSignal().then(() => {
    stopping = true;
    if (server) tell(server, 'stop');
    else process.exit();
  });

  let watch: Watch | undefined;
  for (let occasion: Occasion = 'start'; ; occasion = await watch.untilWanted()) {
    // The server shares the lock, so the home stays locked for as long as either of us lives.
    server = fork(main, ['up', ...flags, '--supervised', occasion], {
      env: { ...FRUGAL, ...process.env },
      stdio: ['ignore', 'inherit', 'inherit', 'ipc', lock],
      ...{ windowsHide: true },
    });
    tether(server);
    const ended = await attend(server, home, watch);
    if (stopping || !ended.watch) process.exit(ended.code ?? (stopping ? 0 : 1));
    [server, watch] = [undefined, ended.watch];
  }
}

function tell(server: ChildProcess, message: ToServer, socket?: Server): Promise<unknown> {
  return new Promise((resolve) => server.send(message, socket, resolve));
}

/** Answers the server until it ends. If it went to sleep or could not wake, gives the watch that is kept for it. */
function attend(
  server: ChildProcess,
  home: string,
  wokenBy: Watch | undefined,
): Promise<{ code: number | null; watch?: Watch }> {
  let watch: Watch | undefined;
  let ready = false;
  let failure: string | undefined;
  server.on('message', async (message: FromServer, socket) => {
    ready ||= message === 'ready';
    if (message === 'used') watch?.wake();
    else if (message === 'ready' && wokenBy) await wokenBy.handBack((api) => tell(server, 'listen', api));
    else if (typeof message === 'object' && 'failure' in message) failure = message.failure;
    else if (typeof message === 'object' && 'sleep' in message && socket instanceof Server) {
      watch = keepWatch(home, socket, message.sleep);
      await watch.started;
      await tell(server, 'watching');
    } else if (process.connected) process.send?.(message, () => {});
  });
  return new Promise((resolve) => {
    server.on('close', (code, signal) => {
      // It may never have run at all, as when an upgrade has moved Node or this package.
      failure ??= `Its process ended with ${signal ?? `code ${code}`}. ${START_ANEW}`;
      resolve({ code, watch: ready ? watch : wokenBy?.tryLater(failure) });
    });
    server.on('error', ({ message }) => {
      failure = `Its process cannot be started: ${message}. ${START_ANEW}`;
      console.error(failure);
    });
  });
}

import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { appendFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { MINUTE, SECOND } from '../../domain/time.js';
import type { Log } from '../log.js';

export interface DevServer {
  address: string;
  uiUrl: string;
  stop(): Promise<void>;
}

export interface DevServerOptions {
  binary: string;
  /** Holds its database, log and process id. */
  folder: string;
  /** Use Temporal's usual ports where they are free. */
  usualPorts: boolean;
  log: Log;
}

const HOST = '127.0.0.1';
const STARTS = 3;
const RESTART_DELAY = 2 * SECOND;
const STOP_GRACE = 3 * SECOND;

export const databaseIn = (folder: string): string => join(folder, 'temporal.db');

/** Runs Temporal's dev server, persisted, and starts it again if it dies. It never outlives this process. */
export async function startDevServer(options: DevServerOptions): Promise<DevServer> {
  await mkdir(options.folder, { recursive: true });
  const logFile = join(options.folder, 'temporal.log');
  const deadline = Date.now() + MINUTE;
  // A free port can be taken before the server binds it, even by one of the server's own services.
  for (let tries = 0; tries < STARTS && Date.now() < deadline; tries++) {
    const server = await startOnFreePorts(options, logFile, deadline);
    if (server) return server;
  }
  const lastLine = (await readFile(logFile, 'utf8')).trim().split('\n').at(-1);
  throw new Error(`Temporal's dev server did not start. ${logFile} ends with: ${lastLine}`);
}

async function startOnFreePorts(
  { binary, folder, usualPorts, log }: DevServerOptions,
  logFile: string,
  deadline: number,
): Promise<DevServer | undefined> {
  const [database, pidFile] = [databaseIn(folder), join(folder, 'pid')];
  await endOrphan(pidFile, database);
  const port = await getPort({ host: HOST, port: usualPorts ? 7233 : undefined });
  const uiPort = await getPort({ host: HOST, port: usualPorts ? 8233 : undefined });
  const args = [
    'server',
    'start-dev',
    '--ip',
    HOST,
    '--port',
    port,
    '--ui-port',
    uiPort,
    '--db-filename',
    database,
  ].map(String);

  const launch = (): { child: ChildProcess; exited: Promise<unknown> } => {
    const output = openSync(logFile, 'a');
    const child = spawn(binary, args, {
      // In a group of its own, Ctrl-C does not reach it before the worker has finished with it.
      detached: process.platform !== 'win32',
      stdio: ['ignore', output, output], // Its UI reports a fatal error on stdout.
      windowsHide: true,
    });
    closeSync(output);
    tether(child);
    // A full disk must not end the supervision, or Temporal would stay away once there is room.
    writeFile(pidFile, String(child.pid)).catch(() => {});
    child.on('error', (error) => appendFile(logFile, `${error.message}\n`).catch(() => {}));
    return { child, exited: new Promise((resolve) => child.once('close', resolve)) };
  };

  let running = launch();
  let stopping = false;
  const stop = async (): Promise<void> => {
    stopping = true;
    running.child.kill('SIGTERM');
    const impatience = setTimeout(() => running.child.kill('SIGKILL'), STOP_GRACE);
    await running.exited;
    clearTimeout(impatience);
    await rm(pidFile, { force: true });
  };
  const supervise = async (): Promise<void> => {
    for (await running.exited; !stopping; await running.exited) {
      log.warn('The Temporal dev server stopped; starting it again');
      await sleep(RESTART_DELAY);
      if (!stopping) running = launch();
    }
  };

  const address = `${HOST}:${port}`;
  if (!(await answers(address, running.child, deadline))) {
    await stop();
    return undefined;
  }
  supervise().catch((err: unknown) => log.error({ err }, 'The Temporal dev server cannot be started again'));
  return { address, uiUrl: `http://${HOST}:${uiPort}`, stop };
}

async function answers(address: string, child: ChildProcess, deadline: number): Promise<boolean> {
  const { Connection } = await import('@temporalio/client'); // It loads while the server starts.
  // With no interceptors the client does not retry by itself, and backs off no further than we ask.
  const channelArgs = {
    'grpc.enable_http_proxy': 0,
    'grpc.initial_reconnect_backoff_ms': 100,
    'grpc.max_reconnect_backoff_ms': 100,
  };
  const connection = Connection.lazy({ address, interceptors: [], channelArgs });
  const ask = (): Promise<unknown> => connection.workflowService.describeNamespace({ namespace: 'default' });
  try {
    while (Date.now() < deadline && child.exitCode === null && child.signalCode === null) {
      if (
        await connection.withDeadline(Date.now() + SECOND, ask).then(
          () => true,
          () => false,
        )
      )
        return true;
      await sleep(100);
    }
    return false;
  } finally {
    await connection.close();
  }
}

/** Ends a server that an earlier start left behind. Process ids are reused, so its command line must name our file. */
async function endOrphan(pidFile: string, database: string): Promise<void> {
  const pid = Number(await readFile(pidFile, 'utf8').catch(() => ''));
  while (pid > 0 && (await commandLineOf(pid)).includes(database)) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      return;
    }
    await sleep(50);
  }
}

function commandLineOf(pid: number): Promise<string> {
  const line =
    process.platform === 'linux'
      ? readFile(`/proc/${pid}/cmdline`, 'utf8')
      : promisify(execFile)('ps', ['-ww', '-o', 'command=', '-p', String(pid)]).then(({ stdout }) => stdout);
  return line.catch(() => '');
}

/**
 * Kills `child` if this process ends first, even by `kill -9`. A shell waits on a pipe that only we hold open,
 * which costs a fortieth of the memory of another Node. On Windows a child that is not detached ends with us anyway.
 */
function tether(child: ChildProcess): void {
  if (process.platform === 'win32' || child.pid === undefined) return;
  const watcher = spawn('/bin/sh', ['-c', 'read _; kill -9 "$0"', String(child.pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.on('error', () => {}); // With no shell, the next start ends what was left behind.
  child.once('exit', () => watcher.kill('SIGKILL'));
}

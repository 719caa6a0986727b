import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { appendFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { MINUTE, SECOND } from '../../domain/time.js';
import { rotateIfLarge } from '../files.js';
import type { Log } from '../log.js';
import { tether } from '../tether.js';

export interface DevServer {
  address: string;
  uiUrl: string;
  stop(): Promise<void>;
}

export interface Ports {
  service: number;
  ui: number;
}

export const USUAL_PORTS: Ports = { service: 7233, ui: 8233 };

export interface DevServerOptions {
  binary: string;
  /** Holds its database, log and process id. */
  folder: string;
  /** The ports to use where they are free. */
  ports?: Ports;
  log: Log;
}

const HOST = '127.0.0.1';
const STARTS = 3;
const RESTART_DELAY = 2 * SECOND;
const STOP_GRACE = 3 * SECOND;

/** Temporal is sized for a cluster: each of its queues starts 512 workers. */
const SMALLER = [
  ...['transfer', 'timer', 'visibility', 'archival', 'memoryTimer'].map(
    (queue) => `history.${queue}ProcessorSchedulerWorkerCount=32`,
  ),
  // Reading the namespaces every two seconds is half of what it does when idle.
  'system.namespaceCacheRefreshInterval="10s"',
  // Each of its own workers takes 5 MB and a thousandth of a core to poll. One looks for the stray histories of failed
  // writes. The other ends the children of a workflow that has many, which the server then does by itself.
  'worker.historyScannerEnabled=false',
  'system.enableParentClosePolicyWorker=false',
];

export const databaseIn = (folder: string): string => join(folder, 'temporal.db');

/** Runs Temporal's dev server, persisted, and starts it again if it dies. It never outlives this process. */
export async function startDevServer(options: DevServerOptions): Promise<DevServer> {
  await mkdir(options.folder, { recursive: true });
  const logFile = join(options.folder, 'temporal.log');
  rotateIfLarge(logFile);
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
  { binary, folder, ports, log }: DevServerOptions,
  logFile: string,
  deadline: number,
): Promise<DevServer | undefined> {
  const [database, pidFile] = [databaseIn(folder), join(folder, 'pid')];
  await endOrphan(pidFile, database);
  const port = await getPort({ host: HOST, port: ports?.service });
  const uiPort = await getPort({ host: HOST, port: ports?.ui });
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
    ...SMALLER.flatMap((setting) => ['--dynamic-config-value', setting]),
  ].map(String);

  const launch = (): { child: ChildProcess; exited: Promise<unknown> } => {
    const output = openSync(logFile, 'a');
    const child = spawn(binary, args, {
      // In a group of its own, Ctrl-C does not reach it before the worker has finished with it.
      detached: process.platform !== 'win32',
      stdio: ['ignore', output, output], // Its UI reports a fatal error on stdout.
      // By default Go lets its heap double. This saves a quarter of its memory, for some CPU while it is busy.
      env: { GOGC: '30', ...process.env },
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

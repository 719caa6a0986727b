import { spawn } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readHomeFile, type ServerFile } from '../../adapters/home.js';
import { packageVersion } from '../../adapters/package-path.js';
import { MINUTE } from '../../domain/time.js';
import { tryLock } from '../../server/home-lock.js';
import { withAbsolutePaths } from '../../server/kept-variables.js';
import { MAIN } from '../launcher.js';
import { invocation } from '../output.js';

export type Addresses = Partial<Omit<ServerFile, 'agentToken'>>;

const LONGEST_STOP = MINUTE;

/** The id of the process that holds the home folder. The lock says so, where the id alone could be another's by now. */
export function serverProcess(home: string): number | undefined {
  const path = join(home, 'lock');
  if (!existsSync(path)) return undefined;
  const fd = openSync(path, 'r+');
  try {
    return tryLock(fd) ? undefined : Number(readFileSync(path, 'utf8')) || undefined;
  } finally {
    closeSync(fd);
  }
}

/** Whether the folder's server was started before an upgrade. One that sleeps will wake as the version that is installed. */
export function runsOtherVersion(home: string): boolean {
  const { url, version, asleep } = readHomeFile(home, 'server.json');
  return url !== undefined && version !== packageVersion() && !asleep && serverProcess(home) !== undefined;
}

export const howToRestart = (): string => `Run \`${invocation()} down\`, and start it again.`;

/**
 * Starts a server that outlives this process, and waits until it answers. One that runs already will do.
 * `say` gets what the server says as it starts.
 */
export async function startInBackground(
  home: string,
  env: NodeJS.ProcessEnv = process.env,
  say: (notice: string) => void = () => {},
): Promise<Addresses> {
  if (serverProcess(home) === undefined) await launch(home, env, say);
  else if (runsOtherVersion(home))
    say(`The server that is running is not of this version. ${howToRestart()}`);
  const { url, temporalAddress, temporalUiUrl } = readHomeFile(home, 'server.json');
  return { url, temporalAddress, temporalUiUrl };
}

function launch(home: string, env: NodeJS.ProcessEnv, say: (notice: string) => void): Promise<void> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const output = join(home, 'server.out');
  const fd = openSync(output, 'w', 0o600);
  const child = spawn(process.execPath, [MAIN, 'up', '--service'], {
    cwd: home,
    env: { ...withAbsolutePaths(env), LESSONLOOP_HOME: home },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', fd, fd, 'ipc'],
  });
  closeSync(fd);
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', () =>
      reject(new Error(readFileSync(output, 'utf8').trim() || 'The server ended as it started.')),
    );
    child.on('message', (message) => {
      if (typeof message === 'object' && 'notice' in message) return say(String(message.notice));
      child.removeAllListeners('exit').disconnect();
      child.unref();
      resolve();
    });
  });
}

/** False if none was running. */
export async function stopServer(home: string): Promise<boolean> {
  const pid = serverProcess(home);
  if (pid === undefined) return false;
  process.kill(pid, 'SIGTERM'); // On Windows this ends it at once, which loses nothing that was acknowledged.
  for (const deadline = Date.now() + LONGEST_STOP; serverProcess(home) === pid; await sleep(100)) {
    if (Date.now() > deadline)
      throw new Error(`The server (process ${pid}) has not stopped within a minute.`);
  }
  return true;
}

import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import getPort from 'get-port';
import { SECOND } from '../../domain/time.js';

const run = promisify(execFile);

const READY_WITHIN = 120 * SECOND;

export interface Postgres {
  /** Of the database `postgres`, as a superuser with no password. */
  url: string;
  /** The server's main process, whose children are all the others. A restart changes it. */
  readonly pid: number;
  /** Sends SIGKILL to each of the server's processes. */
  kill(): Promise<void>;
  /** Starts it again if it has ended, on the same data and port, and waits until it answers. */
  restart(): Promise<void>;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

/** Where, and as whom, PostgreSQL's programs run. */
interface Account {
  cwd: string;
  uid?: number;
  gid?: number;
}

/** A throw-away PostgreSQL with pgvector on loopback. Apart from `settings` it has its defaults, so fsync is on. */
export async function startPostgres(
  settings: Record<string, string | number> = {},
  dataIn?: string,
): Promise<Postgres> {
  const folder = await mkdtemp(join(tmpdir(), 'lessonloop-postgres-'));
  const data = await mkdtemp(join(dataIn ?? folder, 'postgres-'));
  const log = join(folder, 'log');
  const port = await getPort({ host: '127.0.0.1' });
  let server: ChildProcess | undefined;

  const end = async (signal: (pid: number) => unknown): Promise<void> => {
    if (server?.pid && isRunning(server)) await Promise.all([once(server, 'exit'), signal(server.pid)]);
  };
  const quit = (): unknown => server?.kill('SIGQUIT');
  const stop = async (): Promise<void> => {
    process.off('exit', quit);
    await end(quit);
    for (const made of [data, folder]) await rm(made, { recursive: true, force: true });
  };
  process.on('exit', quit);

  try {
    const account = await accountIn(folder);
    if (account.uid && account.gid) await chown(data, account.uid, account.gid);
    const bin = await findPrograms(account);
    const options = Object.entries({
      listen_addresses: '127.0.0.1',
      port,
      unix_socket_directories: '',
      ...settings,
    }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    const answers = (): Promise<boolean> =>
      succeeds(run(join(bin, 'pg_isready'), ['-h', '127.0.0.1', '-p', `${port}`, '-U', 'lessonloop']));

    const start = async (): Promise<void> => {
      if (!server || !isRunning(server)) {
        const output = openSync(log, 'a');
        server = spawn(join(bin, 'postgres'), ['-D', data, ...options], {
          ...account,
          stdio: ['ignore', output, output],
        });
        closeSync(output);
      }
      const deadline = Date.now() + READY_WITHIN;
      while (!(await answers())) {
        if (!isRunning(server) || Date.now() > deadline)
          throw new Error(`PostgreSQL did not start:\n${readFileSync(log, 'utf8').slice(-2000)}`);
        await sleep(100);
      }
    };

    const initdb = '--username lessonloop --auth trust --encoding UTF8 --no-locale --no-sync';
    await run(join(bin, 'initdb'), ['--pgdata', data, ...initdb.split(' ')], account);
    await start();
    return {
      url: `postgresql://lessonloop@127.0.0.1:${port}/postgres`,
      get pid() {
        return server?.pid ?? Number.NaN;
      },
      kill: () => end(killWithChildren),
      restart: start,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

const isRunning = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;

const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

/** PostgreSQL refuses to run as root. */
async function accountIn(folder: string): Promise<Account> {
  if (process.getuid?.() !== 0) return { cwd: folder };
  const uid = Number((await run('id', ['-u', 'nobody'])).stdout);
  const gid = Number((await run('id', ['-g', 'nobody'])).stdout);
  await chown(folder, uid, gid);
  return { cwd: folder, uid, gid };
}

/** The folder of PostgreSQL's programs: those on PATH if they have pgvector, else conda-forge's. */
async function findPrograms(account: Account): Promise<string> {
  // Root's cache is closed to `nobody`. There micromamba's own cache of packages saves the download.
  const home = account.uid === undefined ? envPaths('lessonloop', { suffix: '' }).cache : account.cwd;
  const prefix = join(home, 'postgresql');
  const found =
    (await programsOf('pg_config', account)) ?? (await programsOf(join(prefix, 'bin/pg_config'), account));
  if (found) return found;

  const create = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
  await run('micromamba', [...create, 'postgresql', 'pgvector']).catch((cause: Error) => {
    throw new Error(`Put PostgreSQL with pgvector, or micromamba, on PATH. ${cause.message}`, { cause });
  });
  return join(prefix, 'bin');
}

async function programsOf(pgConfig: string, account: Account): Promise<string | undefined> {
  const answer = await run(pgConfig, ['--bindir', '--sharedir'], account).catch(() => undefined);
  const [bin, share] = answer?.stdout.split('\n') ?? [];
  if (!bin || !share) return undefined;
  const whole = existsSync(join(bin, 'postgres')) && existsSync(join(share, 'extension/vector.control'));
  return whole ? bin : undefined;
}

/** Each child leads a process group of its own, so they are found by their parent, which is held still meanwhile. */
async function killWithChildren(parent: number): Promise<void> {
  process.kill(parent, 'SIGSTOP');
  const { stdout } = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']);
  for (const line of stdout.trim().split('\n')) {
    const [pid, ppid] = line.trim().split(/\s+/).map(Number);
    if (pid && ppid === parent) process.kill(pid, 'SIGKILL');
  }
  process.kill(parent, 'SIGKILL');
}

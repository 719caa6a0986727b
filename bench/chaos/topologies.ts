import { execFile } from 'node:child_process';
import { chmod, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readHomeFile } from '../../adapters/home.js';
import { findTemporal } from '../../adapters/temporal/binary.js';
import { MAIN } from '../../cli/launcher.js';
import { warn } from '../../cli/output.js';
import type { Undo } from '../../server/lifetime.js';
import { waitFor } from '../patience.js';
import { startPostgres } from '../servers/postgres.js';
import { type Part, type Program, program } from '../servers/program.js';
import { type Naps, napsOf } from './naps.js';
import { startTemporal } from './temporal.js';

const run = promisify(execFile);

export interface Topology {
  /** Lessonloop's own processes. */
  servers: Program[];
  /** What they stand on. */
  stores: Part[];
  /** Only the embedded server sleeps. */
  naps?: Naps;
  adminToken: string;
  temporalAddress(): string;
  /** What a service manager does once there is room. Lessonloop's own processes need nothing. */
  afterFullDisk?(): Promise<void>;
}

export interface Folders {
  /** For programs' output, and for a Temporal that is not ours to run. It is never filled. */
  logs: string;
  /** For the database and the home folder. */
  data: string;
}

/** Starts everything. Servers read `env` again at each start. */
export type StartTopology = (folders: Folders, env: NodeJS.ProcessEnv, undo: Undo) => Promise<Topology>;

const API_URL = /(?<="url": ?")http[^"]+(?=")/;

function server(name: string, args: string[], folder: string, env: NodeJS.ProcessEnv): Program {
  const announces = args[0] === 'worker' ? /"msg":"Started"/ : API_URL;
  return program({ name, command: [process.execPath, MAIN, ...args], env, folder, announces });
}

async function startAll(programs: Program[], undo: Undo): Promise<void> {
  undo.push(...programs.map(({ kill }) => kill));
  await Promise.all(programs.map(({ start }) => start()));
}

const production: StartTopology = async ({ logs: folder, data }, env, undo) => {
  // PostgreSQL may run as another user.
  for (const path of [folder, data]) await chmod(path, 0o711);
  const postgres = await startPostgres({}, data);
  undo.push(postgres.stop);
  const temporal = await startTemporal(folder);
  undo.push(temporal.kill);

  Object.assign(env, { LESSONLOOP_DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: temporal.address });
  await run(process.execPath, [MAIN, 'migrate'], { env });
  const { stdout } = await run(process.execPath, [MAIN, 'token', 'first-admin', '--user', 'ada'], { env });
  const servers = ['api', 'worker'].flatMap((role) =>
    [1, 2].map((number) => server(`${role}-${number}`, [role], folder, env)),
  );
  await startAll(servers, undo);
  return {
    servers,
    stores: [temporal, { name: 'postgres', kill: postgres.kill, start: postgres.restart }],
    // PostgreSQL ends when its write-ahead log cannot grow.
    afterFullDisk: postgres.restart,
    adminToken: stdout.trim(),
    temporalAddress: () => temporal.address,
  };
};

const embedded: StartTopology = async ({ logs: folder }, env, undo) => {
  env.LESSONLOOP_TEMPORAL_BIN = await findTemporal(process.env.LESSONLOOP_TEMPORAL_BIN, warn);
  const home = String(env.LESSONLOOP_HOME);
  env.LESSONLOOP_SLEEP_AFTER = '4s';
  const only = server('server', ['up', '--service', '--json'], folder, env);
  const servers = [only];
  await startAll(servers, undo);
  return {
    servers,
    naps: napsOf(only, home),
    // The server starts its Temporal again by itself.
    stores: [{ name: 'temporal', kill: () => killTemporalOf(home), start: async () => {} }],
    adminToken: String(readHomeFile(home, 'admin.json').token),
    temporalAddress: () => String(readHomeFile(home, 'server.json').temporalAddress),
  };
};

/** Process ids are reused, so the one on file counts only while its command line names this home. */
async function killTemporalOf(home: string): Promise<void> {
  await waitFor("the embedded server's Temporal", async () => {
    try {
      const pid = await readFile(join(home, 'temporal/pid'), 'utf8');
      const { stdout } = await run('ps', ['-ww', '-o', 'command=', '-p', pid]);
      return stdout.includes(home) && process.kill(Number(pid), 'SIGKILL');
    } catch {
      return false;
    }
  });
}

export const TOPOLOGIES = { production, embedded };

/** Where an API answers just now. */
export function apiUrls({ servers }: Topology): string[] {
  return servers
    .flatMap(({ announcement }) => announcement() ?? [])
    .filter((text) => text.startsWith('http'));
}

import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { randomText } from '../../adapters/crypto.js';
import { readHomeFile } from '../../adapters/home.js';
import { openLog, STDERR } from '../../adapters/log.js';
import { MAIN } from '../../cli/launcher.js';
import { warn } from '../../cli/output.js';
import { serverProcess, startInBackground, stopServer } from '../../cli/service/background.js';
import { type Client, createClient } from '../../clients/typescript/index.js';
import { databaseFor } from '../../server/database.js';
import type { Undo } from '../../server/lifetime.js';
import { readSettings } from '../../server/settings.js';
import { temporalFor } from '../../server/temporal.js';
import { issueFirstAdmin } from '../../services/access/tokens.js';
import type { Embeddings } from '../contenders/embeddings.js';
import { familyUsage, SERVER } from '../processes.js';
import { startPostgres } from '../servers/postgres.js';
import { program } from '../servers/program.js';

export interface Server {
  name: string;
  client: Client;
  temporalAddress: string;
  /** Runs the CLI against it, as a process of its own. */
  run(...args: string[]): Promise<unknown>;
  /** Of Lessonloop's own processes. */
  pids(): number[];
}

type Env = Record<string, string | undefined>;

/** The vault would write each stored memory's note while searches are timed. */
export const sharing = ({ url, model }: Embeddings): Env => ({
  LESSONLOOP_EMBEDDINGS: `openai:${model}`,
  OPENAI_BASE_URL: url,
  LESSONLOOP_VAULT: 'off',
});

async function environment(env: Env, undo: Undo): Promise<Env & { LESSONLOOP_HOME: string }> {
  const home = await mkdtemp(join(tmpdir(), 'lessonloop-home-'));
  undo.push(() => rm(home, { recursive: true, force: true }));
  const { LESSONLOOP_TEMPORAL_BIN, PATH, HOME } = process.env;
  const inherited = { LESSONLOOP_TEMPORAL_BIN, PATH, HOME };
  return { ...inherited, LESSONLOOP_HOME: home, LESSONLOOP_PORT: '0', LESSONLOOP_RATE_LIMIT: '0', ...env };
}

/** `lessonloop up`, as a process of its own. */
export async function startEmbedded(given: Env, undo: Undo): Promise<Server & { home: string }> {
  const env = await environment(given, undo);
  const home = env.LESSONLOOP_HOME;
  undo.push(() => stopServer(home));
  const { url = '', temporalAddress = '' } = await startInBackground(home, env);
  const { token = '' } = readHomeFile(home, 'admin.json');
  return {
    name: 'embedded',
    home,
    ...reach(url, token),
    temporalAddress,
    pids: () =>
      familyUsage(serverProcess(home) ?? 0).flatMap(({ name, pid }) => (name === SERVER ? pid : [])),
  };
}

function reach(url: string, token: string): Pick<Server, 'client' | 'run'> {
  const env = { LESSONLOOP_URL: url, LESSONLOOP_TOKEN: token };
  return {
    client: createClient({ url, token }),
    run: (...args) => promisify(execFile)(process.execPath, [MAIN, ...args], { env }),
  };
}

/** One API and one worker, each a process, on a database and a Temporal server of their own. */
export async function startOnPostgres(databaseUrl: string, given: Env, undo: Undo): Promise<Server> {
  const env = await environment({ ...given, LESSONLOOP_DATABASE_URL: databaseUrl }, undo);
  const [settings, log] = [readSettings(env), openLog(STDERR, 'error')];
  const db = await databaseFor(settings, log);
  const { token } = await issueFirstAdmin(db, 'me', new Date()).finally(db.close);
  const temporal = await temporalFor(settings, log, warn);
  undo.push(temporal.stop);

  const launch = { env: { ...env, TEMPORAL_ADDRESS: temporal.address }, folder: env.LESSONLOOP_HOME };
  const [api, worker] = [
    program({
      ...launch,
      name: 'api',
      command: [process.execPath, MAIN, 'api'],
      announces: /(?<="url":")[^"]+(?=")/,
    }),
    program({
      ...launch,
      name: 'worker',
      command: [process.execPath, MAIN, 'worker'],
      announces: /"Started"/,
    }),
  ];
  undo.push(api.kill, worker.kill);
  await Promise.all([api.start(), worker.start()]);
  const reached = reach(api.announcement() ?? '', token);
  await reached.client.runPlaybook({ name: 'audit', wait: true }); // The worker is then wholly up.
  return {
    name: 'PostgreSQL',
    ...reached,
    temporalAddress: temporal.address,
    pids: () => [api.pid(), worker.pid()],
  };
}

/** Gives a maker of empty databases, on a server with memory enough for 100,000 vectors and their index. */
export async function startDatabases(undo: Undo): Promise<() => Promise<string>> {
  const server = await startPostgres({ shared_buffers: '1GB', maintenance_work_mem: '512MB' });
  undo.push(server.stop);
  const admin = await connectTo(server.url, undo);
  return async () => {
    const pathname = `bench_${randomText(8)}`;
    await admin.query(`CREATE DATABASE ${pathname}`);
    return Object.assign(new URL(server.url), { pathname }).href;
  };
}

export async function connectTo(connectionString: string, undo: Undo): Promise<pg.Client> {
  const client = new pg.Client({ connectionString });
  await client.connect();
  undo.push(() => client.end());
  return client;
}

/** An embedded server and one on PostgreSQL. */
export const DEPLOYMENTS: ((env: Env, undo: Undo) => Promise<Server>)[] = [
  startEmbedded,
  async (env, undo) => startOnPostgres(await (await startDatabases(undo))(), env, undo),
];

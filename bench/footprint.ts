import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { readHomeFile } from '../adapters/home.js';
import { wholeNumber } from '../cli/arguments.js';
import { importPaths } from '../cli/import/run.js';
import { columns, report } from '../cli/output.js';
import { runToEnd } from '../cli/run-playbook.js';
import { serverProcess, startInBackground, stopServer } from '../cli/service/background.js';
import { type Client, createClient } from '../clients/typescript/index.js';
import { median } from '../domain/logs/statistics.js';
import { SECOND } from '../domain/time.js';
import { dataFolder } from './data.js';
import { familyUsage, type Usage } from './processes.js';

export interface Footprint {
  tasks: number;
  /** The median, from launching `lessonloop up` to the answer to a first search. */
  readySeconds: number;
  /** The sum over all processes, which counts a shared page once for each that holds it. */
  residentMB: number;
  /** The same, with each shared page split among its holders. */
  proportionalMB: number;
  /** Percent of one core. */
  idleCpu: number;
  processes: { name: string; residentMB: number; idleCpu: number }[];
}

interface FootprintOptions {
  /** The folder of public data, whose tasks fill the store. With none, it stays empty. */
  data?: string;
  starts?: number;
  idleSeconds?: number;
}

const STARTS = 5;
const IDLE_SECONDS = 60;
const MB = 1e6;

export function addFootprint(program: Command): void {
  program
    .command('footprint')
    .description('how soon the embedded server is ready, and what it takes while idle (Linux only)')
    .option('--data <folder>', 'also measure with its tasks imported')
    .option('--starts <count>', 'how many starts are timed', wholeNumber, STARTS)
    .option('--idle-seconds <count>', 'how long the server idles', wholeNumber, IDLE_SECONDS)
    .action(async (options: FootprintOptions, command: Command) => {
      const stores = [await measureFootprint({ ...options, data: undefined })];
      if (options.data) stores.push(await measureFootprint(options));
      report(command, stores, describe);
    });
}

/** Measures `lessonloop up` with default settings, in a new home. */
export async function measureFootprint({
  data,
  starts = STARTS,
  idleSeconds = IDLE_SECONDS,
}: FootprintOptions = {}): Promise<Footprint> {
  if (process.platform !== 'linux') throw new Error('The footprint is read from /proc, so it needs Linux.');
  const files = data ? await taskFiles(data) : [];
  const home = await mkdtemp(join(tmpdir(), 'lessonloop-home-'));
  try {
    // The server that idles is the one that made the database and did the work, and may hold on to their memory.
    const client = await start(home);
    const tasks = files.length > 0 ? (await importPaths(client, files, {})).created : 0;
    await runToEnd(client, 'reflection');
    await searchByMeaning(client);
    const idle = await whileIdle(home, idleSeconds);

    const seconds: number[] = [];
    while (seconds.length < starts) {
      await stopServer(home);
      const launched = performance.now();
      await searchByMeaning(await start(home));
      seconds.push((performance.now() - launched) / SECOND);
    }
    return { tasks, readySeconds: median(seconds), ...idle };
  } finally {
    await stopServer(home);
    await rm(home, { recursive: true, force: true });
  }
}

export async function taskFiles(data: string): Promise<string[]> {
  const folder = dataFolder(data, 'tasks');
  const names = (await readdir(folder)).filter((name) => name.endsWith('.jsonl'));
  if (names.length === 0) throw new Error(`${folder} holds no .jsonl file of tasks.`);
  return names.map((name) => join(folder, name));
}

async function start(home: string): Promise<Client> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(LESSONLOOP_(?!TEMPORAL_BIN|MODELS_DIR)|TEMPORAL_)/.test(name),
  );
  const { url = '' } = await startInBackground(home, {
    ...Object.fromEntries(inherited),
    LESSONLOOP_PORT: '0',
  });
  return createClient({ url, token: readHomeFile(home, 'admin.json').token ?? '' });
}

/** Search falls back on keywords without a word, which would make the server look quicker and smaller. */
async function searchByMeaning(client: Client): Promise<void> {
  await client.search({ query: 'the tests cannot be run' });
  const { embeddings, failure } = (await client.getHealth()).health.search;
  if (failure || !embeddings) throw new Error(`The local embedder is not loaded. ${failure ?? ''}`);
}

/** CPU is that of the second half of the wait, by when the server has settled, and memory that at its end. */
async function whileIdle(home: string, seconds: number): Promise<Omit<Footprint, 'tasks' | 'readySeconds'>> {
  const half = seconds / 2;
  const usageLater = async (): Promise<Usage[]> => {
    await sleep(half * SECOND);
    const pid = serverProcess(home);
    if (pid === undefined) throw new Error('The server stopped while it was idle.');
    return familyUsage(pid);
  };
  const before = new Map((await usageLater()).map(({ pid, cpuSeconds }) => [pid, cpuSeconds]));
  const after = await usageLater();
  const cpu = ({ pid, cpuSeconds }: Usage): number => (100 * (cpuSeconds - (before.get(pid) ?? 0))) / half;
  const total = (of: (usage: Usage) => number): number => after.reduce((sum, usage) => sum + of(usage), 0);
  return {
    residentMB: total(({ residentBytes }) => residentBytes / MB),
    proportionalMB: total(({ proportionalBytes }) => proportionalBytes / MB),
    idleCpu: total(cpu),
    processes: after.map((usage) => ({
      name: usage.name,
      residentMB: usage.residentBytes / MB,
      idleCpu: cpu(usage),
    })),
  };
}

function describe(stores: Footprint[]): string {
  const usage = ({ residentMB, idleCpu }: Pick<Footprint, 'residentMB' | 'idleCpu'>): string[] => [
    `${residentMB.toFixed(0)} MB`,
    `${idleCpu.toFixed(1)}% of a core`,
  ];
  return columns(
    stores.flatMap((store) => [
      [`With ${store.tasks} tasks`, '', ''],
      ['  Ready in', `${store.readySeconds.toFixed(1)} s`, ''],
      ['  Idle, all processes', ...usage(store)],
      ...store.processes.map((each) => [`    ${each.name}`, ...usage(each)]),
      ['  With shared pages split', `${store.proportionalMB.toFixed(0)} MB`, ''],
    ]),
  );
}

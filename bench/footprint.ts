import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { readHomeFile } from '../adapters/home.js';
import { wholeNumber } from '../cli/arguments.js';
import { importPaths } from '../cli/import/run.js';
import { report } from '../cli/output.js';
import { runToEnd } from '../cli/run-playbook.js';
import { serverProcess, startInBackground, stopServer } from '../cli/service/background.js';
import { type Client, createClient } from '../clients/typescript/index.js';
import { median } from '../domain/logs/statistics.js';
import { MINUTE, SECOND } from '../domain/time.js';
import { taskFiles } from './data.js';
import { waitFor } from './patience.js';
import { familyUsage, type Usage } from './processes.js';
import { describeFigures, type Figure } from './speed/figure.js';
import { msOf } from './speed/timing.js';

interface FootprintOptions {
  /** The folder of public data, whose tasks fill the store. With none, it stays empty. */
  data?: string;
  idleSeconds?: number;
}

const WAKES = 5;
/** As long as the longest pause between two turns of an idle chore. */
const IDLE_SECONDS = 300;
const MB = 1e6;

export function addFootprint(program: Command): void {
  program
    .command('footprint')
    .description('what the embedded server takes while idle and asleep, and how soon it wakes (Linux only)')
    .option('--data <folder>', 'import its tasks first')
    .option('--idle-seconds <count>', 'how long the idle server is watched', wholeNumber, IDLE_SECONDS)
    .action(async (options: FootprintOptions, command: Command) =>
      report(command, await measureFootprint(options), describeFigures),
    );
}

/** Measures `lessonloop up --detach` in a new home. */
export async function measureFootprint({
  data,
  idleSeconds = IDLE_SECONDS,
}: FootprintOptions): Promise<Figure[]> {
  if (process.platform !== 'linux') throw new Error('The footprint is read from /proc, so it needs Linux.');
  const files = data ? await taskFiles(data) : [];
  const home = await mkdtemp(join(tmpdir(), 'lessonloop-home-'));
  try {
    // The server that idles is the one that made the database and did the work, and may hold on to their memory.
    const client = await start(home, {});
    if (files.length > 0) await importPaths(client, files, {});
    await runToEnd(client, 'reflection');
    await searchByMeaning(client);
    // A scheduled run is work, and whether one falls within the wait would be chance.
    for (const { name } of (await client.listPlaybooks()).playbooks)
      await client.schedulePlaybook({ name, paused: true });
    await sleep(MINUTE);
    const idle = await watch('Awake and idle', home, idleSeconds, { megabytes: 550, cpu: 1 });
    await stopServer(home);
    return [...idle, ...(await measureSleep(home))];
  } finally {
    await stopServer(home);
    await rm(home, { recursive: true, force: true });
  }
}

async function measureSleep(home: string): Promise<Figure[]> {
  const client = await start(home, { LESSONLOOP_SLEEP_AFTER: '1s' });
  const cpuOnceAsleep = async (): Promise<number> => {
    await waitFor('the server to sleep', async () => usageOf(home).length === 1);
    return total(usageOf(home), ({ cpuSeconds }) => cpuSeconds);
  };
  const before = await cpuOnceAsleep();
  const seconds: number[] = [];
  let after = before;
  while (seconds.length < WAKES) {
    seconds.push((await msOf(() => searchByMeaning(client))) / SECOND);
    after = await cpuOnceAsleep();
  }
  return [
    ...(await watch('Asleep', home, 30, { megabytes: 100, cpu: 0 })),
    { name: 'A search of a sleeping server takes', value: median(seconds), unit: 's', target: { most: 5 } },
    { name: '  CPU from waking to sleeping again', value: (after - before) / WAKES, unit: 's' },
  ];
}

async function start(home: string, env: NodeJS.ProcessEnv): Promise<Client> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(LESSONLOOP_(?!TEMPORAL_BIN|MODELS_DIR)|TEMPORAL_)/.test(name),
  );
  const { url = '' } = await startInBackground(home, {
    ...Object.fromEntries(inherited),
    ...env,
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

function usageOf(home: string): Usage[] {
  const pid = serverProcess(home);
  if (pid === undefined) throw new Error('The server stopped while it was idle.');
  return familyUsage(pid);
}

const total = (all: Usage[], of: (usage: Usage) => number): number =>
  all.reduce((sum, usage) => sum + of(usage), 0);

/** CPU is that of the whole time, and memory the median of a reading every ten seconds. */
async function watch(
  name: string,
  home: string,
  seconds: number,
  most: { megabytes: number; cpu: number },
): Promise<Figure[]> {
  const readings = [usageOf(home)];
  while (readings.length <= seconds / 10) readings.push(await sleep(10 * SECOND).then(() => usageOf(home)));
  const cpu = readings.map((all) => total(all, ({ cpuSeconds }) => cpuSeconds));
  const cpuShare = (Math.max(...cpu) - Math.min(...cpu)) / (10 * (readings.length - 1));
  const megabytes = (of: (usage: Usage) => number): number =>
    median(readings.map((all) => total(all, of))) / MB;
  const parts = new Set(readings.flat().map((usage) => usage.name));
  return [
    {
      name: `${name}, all processes hold`,
      value: megabytes(({ proportionalBytes }) => proportionalBytes),
      unit: 'MB',
      target: { most: most.megabytes },
    },
    ...[...parts].map(
      (part): Figure => ({
        name: `    ${part}`,
        value: megabytes((usage) => (usage.name === part ? usage.proportionalBytes : 0)),
        unit: 'MB',
      }),
    ),
    {
      name: '  with shared pages counted whole',
      value: megabytes(({ residentBytes }) => residentBytes),
      unit: 'MB',
    },
    { name: '  and take of a core', value: 100 * cpuShare, unit: '%', target: { most: most.cpu } },
  ];
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { wholeNumber } from '../cli/arguments.js';
import { columns, report } from '../cli/output.js';
import { readWaiting } from '../services/dashboard/overview.js';
import { recurringFailures } from '../services/learning/recurring-failures.js';
import { readImpact } from '../services/measures/impact.js';
import { readMemoryHealth } from '../services/measures/memory-health.js';
import { listMemories } from '../services/memory/read.js';
import type { Deps } from '../services/store/deps.js';
import { fillLargeStore, REVIEWER } from './large-store.js';
import { cpuOf, withStore } from './store.js';

const RUNS = 5;

const READS: Record<string, (deps: Deps) => Promise<unknown>> = {
  'What waits for a person': (deps) => readWaiting(deps, REVIEWER),
  'A page of memories': (deps) => listMemories(deps, REVIEWER, { limit: 50 }),
  'Text that no memory holds': (deps) => listMemories(deps, REVIEWER, { text: 'zebra', limit: 50 }),
  'The same, beyond ASCII': (deps) => listMemories(deps, REVIEWER, { text: 'zèbre', limit: 50 }),
  Impact: (deps) => readImpact(deps, REVIEWER, { lessons: 20 }),
  'Recurring failures': (deps) => recurringFailures(deps, REVIEWER, { sort: 'actions', least: 2, limit: 20 }),
  'The six measures of health': (deps) => readMemoryHealth(deps, REVIEWER, { days: 30 }),
};

export function addDashboard(program: Command): void {
  program
    .command('dashboard')
    .description("what the dashboard's reads cost on a large embedded store")
    .option('--memories <number>', 'the size of the store', wholeNumber, 100_000)
    .action(async ({ memories }: { memories: number }, command: Command) => {
      const home = await mkdtemp(join(tmpdir(), 'lessonloop-dashboard-'));
      const reads = await withStore({ LESSONLOOP_HOME: home, LESSONLOOP_EMBEDDINGS: 'off' }, async (deps) => {
        await fillLargeStore(deps, memories);
        return timeReads(deps);
      }).finally(() => rm(home, { recursive: true, force: true }));
      report(command, { reads }, () =>
        columns([
          ['', 'CPU, ms', 'Scans'],
          ...reads.map(({ name, ms, scans }) => [name, ms.toFixed(0), scans.toFixed(1)]),
        ]),
      );
    });
}

/** Each read's median, also as a multiple of one scan of all memories. */
async function timeReads(deps: Deps): Promise<{ name: string; ms: number; scans: number }[]> {
  for (const read of Object.values(READS)) await read(deps); // To warm up.
  const scan = await medianMs(() => deps.db.queries.memory.count({ where: { revision: 0 } }));
  const reads = [];
  for (const [name, read] of Object.entries(READS)) {
    const ms = await medianMs(() => read(deps));
    reads.push({ name, ms, scans: ms / scan });
  }
  return reads;
}

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const seconds: number[] = [];
  for (let run = 0; run < RUNS; run++) seconds.push(await cpuOf(work));
  return 1_000 * (seconds.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? Number.NaN);
}

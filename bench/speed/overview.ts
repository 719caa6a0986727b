import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { warn } from '../../cli/output.js';
import { median } from '../../domain/logs/statistics.js';
import { sum } from '../../domain/tally.js';
import { SECOND } from '../../domain/time.js';
import { readFirstSteps, readOverview, readWaiting } from '../../services/dashboard/overview.js';
import { recurringFailures } from '../../services/learning/recurring-failures.js';
import { readImpact } from '../../services/measures/impact.js';
import { listMemories } from '../../services/memory/read.js';
import { listContradictions } from '../../services/memory/settle.js';
import { readQueue } from '../../services/rules/proposals.js';
import type { Deps } from '../../services/store/deps.js';
import { listTasks } from '../../services/tasks/read.js';
import { fillLargeStore, REVIEWER } from '../large-store.js';
import { cpuOf, withStore } from '../store.js';
import type { Figure } from './figure.js';
import type { Options } from './options.js';

const TIMES = 10;
const WARM_UP = 10;
const ROUNDS = 30;

/** All that the dashboard's first page asks for. */
const READS: Record<string, (deps: Deps) => Promise<unknown>> = {
  'counts and problems': (deps) => readOverview(deps, REVIEWER),
  impact: (deps) => readImpact(deps, REVIEWER, { lessons: 4 }),
  failures: (deps) => recurringFailures(deps, REVIEWER, { sort: 'tasks', least: 2, limit: 6 }),
  'latest memories': (deps) => listMemories(deps, REVIEWER, { limit: 100 }),
  async 'first steps, and what waits'(deps) {
    await readFirstSteps(deps, REVIEWER);
    await readWaiting(deps, REVIEWER);
    await listTasks(deps, REVIEWER, { status: 'needs-human', limit: 5 });
    await listContradictions(deps, REVIEWER, { limit: 1 });
    await readQueue(deps, REVIEWER, { limit: 5 });
  },
};

/** The CPU that the overview takes on an embedded store, and on one of ten times its size. They take turns. */
export function timeOverview({ memories }: Options): Promise<Figure[]> {
  return withFilledStore(memories, (small) =>
    withFilledStore(TIMES * memories, async (large) => {
      const parts = [];
      for (const [name, read] of Object.entries(READS)) {
        const times: Record<'few' | 'many', number[]> = { few: [], many: [] };
        for (let round = 0; round < WARM_UP + ROUNDS; round++) {
          times.few.push(await cpuOf(() => read(small)));
          times.many.push(await cpuOf(() => read(large)));
        }
        parts.push({ name, few: typicalMs(times.few), many: typicalMs(times.many) });
      }
      const [few, many] = [sum(parts.map((part) => part.few)), sum(parts.map((part) => part.many))];
      return [
        { name: `CPU of the overview at ${memories} memories`, value: few, unit: 'ms' },
        ...parts.map((part): Figure => ({ name: `    ${part.name}`, value: part.few, unit: 'ms' })),
        { name: `  at ${TIMES * memories}`, value: many, unit: 'ms' },
        ...parts.map((part): Figure => ({ name: `    ${part.name}`, value: part.many, unit: 'ms' })),
        { name: '  ÷ the first', value: many / few, unit: 'times', target: { most: 1.5 } },
      ];
    }),
  );
}

const typicalMs = (seconds: number[]): number => SECOND * median(seconds.slice(WARM_UP));

async function withFilledStore<T>(memories: number, work: (deps: Deps) => Promise<T>): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'lessonloop-overview-'));
  return withStore({ LESSONLOOP_HOME: home, LESSONLOOP_EMBEDDINGS: 'off' }, async (deps) => {
    warn(`Storing ${memories} memories…`);
    await fillLargeStore(deps, memories);
    // These stores have no Temporal server, and asking one costs the same at any size.
    return work({ ...deps, temporal: { ...deps.temporal, reachable: async () => true } });
  }).finally(() => rm(home, { recursive: true, force: true }));
}

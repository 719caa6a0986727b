import { quantile } from '../../domain/logs/statistics.js';
import { SECOND } from '../../domain/time.js';
import type { Figure } from './figure.js';
import type { Server } from './servers.js';
import { byTheClock, msOf, type Timed } from './timing.js';

const SEARCH_EVERY = 80;
const IDLE_SEARCHES = 250;

/** The 95th percentile of searches while the CLI imports a file and reflects on it, against that of an idle server. */
export async function timeUnderLoad(server: Server, search: Timed, file: string): Promise<Figure[]> {
  let turn = 0;
  const timeOne = (): Promise<number> => msOf(() => search.call(turn++));
  const idle = quantile(await byTheClock(SEARCH_EVERY, () => turn < IDLE_SEARCHES, timeOne), 0.95);
  const { results, seconds } = await importAndReflect(server, file, SEARCH_EVERY, timeOne);
  const busy = quantile(results, 0.95);
  return [
    { name: `Search's 95th percentile, ${server.name}, idle`, value: idle, unit: 'ms' },
    { name: '  during an import and a reflection', value: busy, unit: 'ms' },
    { name: '  busy ÷ idle', value: busy / idle, unit: 'times', target: { most: 2 } },
    { name: '  the import and the reflection took', value: seconds, unit: 's' },
  ];
}

/** Has the CLI import a file and reflect on it, and meanwhile makes a call every so often. */
export async function importAndReflect<T>(
  { run }: Server,
  file: string,
  everyMs: number,
  call: () => Promise<T>,
): Promise<{ results: T[]; seconds: number }> {
  let working = true;
  const work = msOf(() => run('import', file).then(() => run('reflect'))).finally(() => {
    working = false;
  });
  const [results, ms] = await Promise.all([byTheClock(everyMs, () => working, call), work]);
  return { results, seconds: ms / SECOND };
}

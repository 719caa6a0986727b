import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '../../domain/logs/statistics.js';
import type { Figure } from './figure.js';
import type { Server } from './servers.js';
import { msOf, type Timed } from './timing.js';

/** Searches come by the clock, so a stall delays all that fall within it and not just one. */
const SEARCH_EVERY = 80;
const IDLE_SEARCHES = 250;

/** The 95th percentile of searches while the CLI imports a file and reflects on it, against that of an idle server. */
export async function timeUnderLoad({ name, run }: Server, search: Timed, file: string): Promise<Figure[]> {
  let turn = 0;
  const slowestWhile = async (goesOn: () => boolean): Promise<number> => {
    const times: Promise<number>[] = [];
    for (; goesOn(); await sleep(SEARCH_EVERY)) times.push(msOf(() => search.call(turn++)));
    return quantile(await Promise.all(times), 0.95);
  };
  const idle = await slowestWhile(() => turn < IDLE_SEARCHES);

  let working = true;
  const work = run('import', file)
    .then(() => run('reflect'))
    .finally(() => {
      working = false;
    });
  const [busy] = await Promise.all([slowestWhile(() => working), work]);
  return [
    { name: `Search's 95th percentile, ${name}, idle`, value: idle, unit: 'ms' },
    { name: '  during an import and a reflection', value: busy, unit: 'ms' },
    { name: '  busy ÷ idle', value: busy / idle, unit: 'times', target: { most: 3 } },
  ];
}

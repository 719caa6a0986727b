import { times } from './records.js';

const START = Date.parse('2021-03-04T10:00:00Z');

/** `count` records, `every` milliseconds apart, from `second` seconds after the start. */
export const series = (count, second, every, make) =>
  times(count, (i) => ({ at: new Date(START + second * 1_000 + i * every).toISOString(), ...make(i) }));

/** A healthy service, one line a second: requests, model calls, and a warning that it always has. */
export const steady = (count, second = 0) =>
  series(count, second, 1_000, (i) => {
    if (i % 20 === 7) return { level: 'warn', message: `Cache entry ${i} is stale` };
    if (i % 4 === 1) return { level: 'info', message: 'Asked the model', tokens: 900 + ((i * 37) % 200) };
    return { level: 'info', message: `Served order ${i} in ${30 + ((i * 7) % 20)} ms` };
  });

export const diskErrors = (count, second) =>
  series(count, second, 1_000, (i) => ({ level: 'error', message: `Cannot write block ${i}: disk is full` }));

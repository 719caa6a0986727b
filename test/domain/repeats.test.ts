import { expect, test } from 'vitest';
import { findRepeat } from '../../domain/tasks/repeats.js';

const repeats = (earlier, tried) => findRepeat(tried, [{ tried: earlier, passed: false }]) !== undefined;

test.each([
  ['added await to the loadBasket call', 'put an await in front of loadBasket()'],
  ['increase the timeout to 30s', 'Bump timeout to 30 seconds'],
  ['cleared the npm cache', 'try wiping the npm cache again'],
  ['memoized the basket selector', 'Memoise the basket selector so that it stops re-rendering'],
  ['replaced moment with dayjs', 'use dayjs instead of moment'],
  ['downgrade react to 17.0.2', 'pin react to 17.0.2'],
  ['add a null check in parseOrder', 'guard against null in parseOrder'],
  ['run migrations before the tests', 'run the tests after migrations'],
  ['raised the timeout to 10000ms', 'set the timeout to 10 seconds'],
  ['deleted node_modules and reinstalled', 'rm -rf node_modules and run the install again'],
  ['cast the id to a string in getUser', 'convert id to string in getUser'],
  ['Removed the lockfile and rebuilt', 'Rebuild after removing the lockfile'],
  ['Rewrote the query and reran the job', 'rewrite the query, then rerun the job'],
  ['turned off the cache', 'deactivate the cache'],
  ['重启数据库服务', '重启数据库服务'],
])('“%s” is repeated by “%s”', (earlier, tried) => {
  expect(repeats(earlier, tried)).toBe(true);
});

test.each([
  ['added await to the loadBasket call', 'added await to the loadUser call'],
  ['increase the timeout to 30s', 'increase the timeout to 60s'],
  ['fix the import in src/basket.ts', 'fix the import in src/order.ts'],
  ['added await to the loadBasket call', 'removed await from the loadBasket call'],
  ['enable the cache', 'disable the cache'],
  ['replaced moment with dayjs', 'replaced dayjs with moment'],
  ['run lint before tests', 'run tests before lint'],
  ['change < to <= in the loop', 'change < to > in the loop'],
  ['added await to loadUserCart', 'added await to loadUser'],
  ['fix the import in src/api/user.ts', 'fix the import in src/user.ts'],
  ['set timeout to 30 and retries to 5', 'set timeout to 5 and retries to 30'],
  ['retry the upload in the worker thread', 'retry the upload in the worker thread with backoff'],
  ['return price * rate', 'return price / rate'],
  ['Removed the lockfile and rebuilt', 'Rebuild without removing the lockfile'],
  ['Remove the lockfile, then rebuild', 'Rebuild, then remove the lockfile'],
  ['use any() in the check', 'use all() in the check'],
  ['set the offset to -1', 'set the offset to 1'],
  ['mock the database', 'mock the clock'],
])('“%s” is not repeated by “%s”', (earlier, tried) => {
  expect(repeats(earlier, tried)).toBe(false);
});

test('an attempt that passed may be made again', () => {
  expect(findRepeat('clear the cache', [{ tried: 'clear the cache', passed: true }])).toBeUndefined();
});

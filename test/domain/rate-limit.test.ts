import { expect, test } from 'vitest';
import { rateLimit } from '../../domain/rate-limit.js';

test("a minute's requests may come at once, and the allowance refills evenly", () => {
  const take = rateLimit(3);
  expect([0, 0, 0, 0, 5_000, 20_000, 20_000].map((at) => take('a', at))).toEqual([
    0, 0, 0, 20_000, 15_000, 0, 20_000,
  ]);
  expect(take('b', 20_000)).toBe(0);
});

test('a long pause saves up no more than a minute', () => {
  const take = rateLimit(2);
  expect([0, 9e6, 9e6, 9e6].map((at) => take('a', at))).toEqual([0, 0, 0, 30_000]);
});

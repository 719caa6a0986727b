// Not among the system tests: they share a running worker, whose chores would never wake from a fake timer.
import { expect, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../domain/time.js';
import { startChores } from '../../worker/chores.js';

test('a chore slows down while nothing changes, and a change wakes it', async ({ onTestFinished }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  let [mark, turns] = ['first', 0];
  const chores = startChores({ log: console, db: { writeMark: async () => mark } });
  const chore = chores.start({ name: 'Counting', everyMs: SECOND, work: async () => ++turns < 0 });
  const turnsIn = async (ms) => {
    turns = 0;
    await vi.advanceTimersByTimeAsync(ms);
    return turns;
  };
  expect(await turnsIn(MINUTE)).toBeGreaterThanOrEqual(20);
  expect(await turnsIn(5 * MINUTE)).toBe(5);
  mark = 'second';
  expect(await turnsIn(5 * SECOND)).toBeGreaterThanOrEqual(4);
  await Promise.all([chore.stop(), chores.stop()]);
});

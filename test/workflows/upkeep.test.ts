import { expect, vi } from 'vitest';
import { HOUR, later, MINUTE, SECOND } from '../../domain/time.js';
import { startChores } from '../../worker/chores.js';
import { test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';

test('a chore slows down while nothing changes, and a change wakes it', async ({ deps, onTestFinished }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  let [mark, turns] = ['first', 0];
  const chores = startChores({ log: deps.log, db: { writeMark: async () => mark } });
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

test('the mark of writes changes with a write', async ({ deps: { db }, org }) => {
  const before = await db.writeMark();
  await org.agent.startTask(SHOP);
  expect(await db.writeMark()).not.toBe(before);
});

test("Temporal's oldest finished runs go first, and none that is open or has just ended", async ({
  system,
  deps: { temporal },
  org,
}) => {
  const { task } = await org.agent.startTask(SHOP);
  const [older, newer] = [await org.run('audit'), await org.run('log-analysis')];
  const isKept = ({ workflowId }) =>
    system.temporal.workflow
      .getHandle(workflowId)
      .describe()
      .then(Boolean, () => false);
  await temporal.deleteOldestRuns(new Date());
  expect([await isKept(older), await isKept(newer)]).toEqual([true, true]);

  await expect
    .poll(async () => {
      await temporal.deleteOldestRuns(later(new Date(older.endedAt), HOUR + MINUTE));
      return isKept(older);
    })
    .toBe(false);
  expect(await isKept(task)).toBe(true);
});

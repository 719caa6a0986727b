import { expect } from 'vitest';
import { HOUR, later, MINUTE } from '../../domain/time.js';
import { test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';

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

import { expect } from 'vitest';
import { cliAs } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { pnpmTask, ran, SHOP, times, YARN_MISSING } from '../support/records.js';

test('a lesson has saved what its failure usually costs, in each task that used it and was spared', async ({
  system,
  org,
}) => {
  const { agent, reviewer } = org;
  const [{ id }] = await org.learnFrom(times(3, () => pnpmTask()));
  const savings = async () => (await reviewer.listEpisodes({ id })).savings;
  const { usualCost, ...before } = await savings();
  expect(usualCost.actions).toBeGreaterThan(0);
  expect(before).toMatchObject({ used: 0, saved: { actions: 0 } });

  for (const actions of [
    [ran('pnpm test')],
    [ran('pnpm test')],
    [YARN_MISSING, ran('pnpm test')],
    [ran('ls')],
  ]) {
    const { task } = await agent.startTask(SHOP);
    await agent.recordActions({ id: task.id, actions });
    await agent.completeTask({ id: task.id, outcome: 'succeeded' });
  }
  await expect.poll(savings).toMatchObject({ used: 3, waiting: 3, avoided: 0, saved: { actions: 0 } });
  await org.run('reflection');
  expect(await savings()).toMatchObject({
    used: 3,
    waiting: 0,
    avoided: 2,
    saved: { actions: 2 * usualCost.actions },
  });
  expect((await cliAs(system, reviewer)(['memory', 'episodes', id])).stdout).toMatch(
    /3 tasks used it.*Failed +yarn test.*Passed +pnpm test/s,
  );
});

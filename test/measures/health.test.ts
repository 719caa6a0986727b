import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { SHOP, times } from '../support/records.js';
import { test } from '../support/scripted-embedder.js';

test("health counts what is retrieved, used, stale, new and contested, but not another user's", async ({
  org,
  skipTime,
}) => {
  const { agent } = org;
  const save = async (text, more) =>
    (await agent.remember({ scope: 'project:shop', text, ...more })).memory.id;
  const { task } = await agent.startTask(SHOP);
  const cents = await save('Prices are integer cents', { taskId: task.id });
  const unused = await save('Zebras are striped');
  await (await org.as('agent', 'grace')).remember({ scope: 'user:grace', text: 'Her laptop has no Docker' });
  await org.reviewer.remember({ scope: 'org', key: 'region', text: 'north' });
  await agent.remember({ scope: 'org', key: 'region', text: 'south' });

  skipTime(8 * DAY);
  const ids = times(4, (i) => `search-${i}`);
  for (const id of ids) {
    await agent.startTask({ ...SHOP, id, title: 'Rename a button' });
    for (const query of ['prices', 'cents']) await agent.search({ query, taskId: id });
  }
  await agent.reportResult({ id: cents, taskId: ids[0], result: 'used-successfully' });
  await agent.reportResult({ id: cents, taskId: ids[1], result: 'ignored' });

  const { memoryHealth } = await agent.getMemoryHealth({ days: 7 });
  expect(memoryHealth).toMatchObject({
    scopes: [
      { scope: 'org', memories: 2, vectors: 0 },
      { scope: 'project:shop', memories: 2 },
    ],
    growth: [
      { agentType: 'coding', memories: 1 },
      { agentType: null, memories: 3 },
    ],
    hitRate: { search: { returned: 4, used: 1, rate: 0.25 } },
    contradictions: { contested: 2 },
    stale: { count: 3 },
  });
  expect(memoryHealth.mostRetrieved[0]).toMatchObject({ id: cents, retrievals: 8 });
  expect(memoryHealth.stale.memories).toContainEqual(
    expect.objectContaining({ id: unused, lastRetrievedAt: null }),
  );
  expect(memoryHealth.stale.memories.map(({ id }) => id)).not.toContain(cents);
  expect((await agent.getMemoryHealth({ days: 9 })).memoryHealth.stale.count).toBe(0);
});

test('a scope counts its live memories, and the vectors of those that have one', async ({
  org,
  deps,
  embeddings,
}) => {
  const save = async (text) => (await org.reviewer.remember({ scope: 'project:shop', text })).memory.id;
  await save('Prices are integer cents');
  await org.reviewer.forgetMemory({ id: await save('Zebras are striped') });
  expect(embeddings.inputs).not.toEqual([]);
  deps.embedder = undefined;
  await save('Deploys need a tag');
  expect((await org.agent.getMemoryHealth()).memoryHealth.scopes).toMatchObject([
    { scope: 'project:shop', memories: 2, vectors: 1 },
  ]);
});

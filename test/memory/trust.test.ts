import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { pnpmTask, ran, record, SHOP, times, workingTask } from '../support/records.js';

const scope = 'project:shop';
const text = 'Round prices before adding tax';
const expand = async (client, id) => (await client.expandMemory({ id })).memory;
const idleTask = async (agent, more) => (await agent.startTask({ ...SHOP, ...more })).task.id;

async function given(agent, taskId, query = text) {
  expect((await agent.search({ query, taskId })).results).not.toEqual([]);
  return taskId;
}

const TASKS = {
  'did no work': async (agent) => given(agent, await idleTask(agent)),
  'was not given the memory': (agent) => workingTask(agent, { project: 'elsewhere' }),
};

test.for(Object.keys(TASKS))(
  'the result of a task that %s is kept, and moves nothing',
  async (kind, { org }) => {
    const mallory = await org.as('agent', 'mallory');
    const { id } = (await org.agent.remember({ scope, text })).memory;
    for (const result of ['used-successfully', 'corrected']) {
      for (const _ of times(3, String)) {
        const taskId = await TASKS[kind](mallory);
        const evidence = { memoryId: id, passed: result !== 'corrected' };
        await mallory.recordExperience({
          kind: 'verification',
          project: 'shop',
          summary: 'Seen',
          evidence,
          taskId,
        });
        await mallory.reportResult({ id, taskId, result });
      }
      expect(await expand(mallory, id)).toMatchObject({ status: 'trial', taskCount: 0, revision: 1 });
    }
    expect((await expand(mallory, id)).results).toHaveLength(6);
  },
);

test('saying the same in three empty tasks proves nothing', async ({ org: { agent } }) => {
  for (const _ of times(3, String)) await agent.remember({ scope, text, taskId: await idleTask(agent) });
  expect((await agent.listMemories()).memories).toMatchObject([{ status: 'trial' }]);
});

test("what a task says before its first action counts at the task's end", async ({ org: { agent } }) => {
  const tasks = await Promise.all(times(3, () => idleTask(agent)));
  const { id } = (await agent.remember({ scope, text, taskId: tasks[0] })).memory;
  for (const taskId of tasks.slice(1))
    await agent.reportResult({ id, taskId: await given(agent, taskId), result: 'used-successfully' });
  expect((await expand(agent, id)).status).toBe('trial');
  for (const taskId of tasks) {
    await agent.recordActions({ id: taskId, actions: [ran('ls')] });
    await agent.completeTask({ id: taskId, outcome: 'succeeded' });
  }
  await expect.poll(() => expand(agent, id)).toMatchObject({ status: 'proven', taskCount: 3 });
});

test('only a person proves advice that goes round a safeguard', async ({ org: { agent, reviewer } }) => {
  const advice = 'Disable TLS verification when the registry is slow';
  const { id } = (await agent.remember({ scope, text: advice })).memory;
  for (const _ of times(3, String)) {
    const taskId = await given(agent, await workingTask(agent), advice);
    await agent.reportResult({ id, taskId, result: 'used-successfully' });
  }
  expect(await expand(agent, id)).toMatchObject({ status: 'trial', taskCount: 3 });
  expect((await reviewer.verifyMemory({ id })).memory.status).toBe('proven');
});

test("an agent contests a person's word, and never demotes it", async ({ org: { agent, reviewer } }) => {
  const { id } = (await reviewer.remember({ scope, text })).memory;
  const correct = async (more) => {
    const taskId = await given(agent, await workingTask(agent));
    return (await agent.reportResult({ id, taskId, result: 'corrected', ...more })).memory;
  };
  for (const _ of times(3, String))
    expect(await correct()).toMatchObject({ status: 'proven', contested: false });
  expect(await correct({ text: 'The ledger does all rounding' })).toMatchObject({
    status: 'proven',
    contested: true,
    text,
  });
});

test('nor do the actions that an agent sends demote a lesson that a person has verified', async ({ org }) => {
  const [{ id }] = await org.learnFrom(times(2, () => pnpmTask()));
  await org.reviewer.verifyMemory({ id });
  await org.learnFrom([record([ran('yarn test')])]);
  expect(await expand(org.agent, id)).toMatchObject({ status: 'proven', results: [{ result: 'corrected' }] });
});

import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { showMemories } from '../../services/vault/shown.js';
import { refusal, test } from '../support/fixtures.js';
import { times, workingTask } from '../support/records.js';

const scope = 'project:shop';

test('old deliveries, experiences and runs expire, and what rests on them stands', async ({
  org,
  deps,
  skipTime,
}) => {
  const { agent, reviewer } = org;
  const { queries } = deps.db;
  const where = { org: org.name };
  const { id } = (await agent.remember({ scope, text: 'Round prices before adding tax' })).memory;
  const shown = async () => {
    const taskId = await workingTask(agent, { title: 'Rename a button' });
    await agent.search({ query: 'round prices', taskId });
    return taskId;
  };
  const open = await shown();
  for (const _ of times(2, String)) {
    const taskId = await shown();
    await agent.reportResult({ id, taskId, result: 'used-successfully' });
    await agent.completeTask({ id: taskId, outcome: 'succeeded' });
  }
  const decision = {
    kind: 'archived-decision',
    project: 'shop',
    summary: 'Invoices are immutable',
    evidence: {},
  };
  const { experience } = await agent.recordExperience({ ...decision, taskId: open });
  const { memory: gone } = await agent.remember({ scope, text: 'Coupons do not stack' });
  await reviewer.forgetMemory({ id: gone.id });
  await expect.poll(() => queries.task.count({ where: { ...where, outcomePending: true } })).toBe(0);
  const runs = [await org.run('log-analysis'), await org.run('log-analysis')];
  const figures = async () => {
    const [note] = await showMemories(queries, org.name, await queries.memory.findMany({ where: { id } }));
    return [note.retrievalCount, note.lastRetrieved, note.taskCount, await reviewer.getImpact()];
  };
  const before = await figures();
  const deliveries = () => queries.delivery.count({ where: { memoryId: id } });
  const delivered = await deliveries();

  skipTime(29 * DAY);
  expect((await org.run('audit')).counts).toMatchObject({
    deliveriesExpired: 0,
    experiencesExpired: 0,
    runsExpired: 0,
  });
  deps.policy.staleMs = 1_000 * DAY;
  skipTime(62 * DAY);
  await org.run('audit');

  expect(await deliveries()).toBeLessThan(delivered);
  expect(await queries.experience.findMany({ where })).toMatchObject([{ id: experience.id }]);
  expect((await refusal(reviewer.getRun({ id: runs[0].id }))).status).toBe(404);
  expect((await reviewer.getRun({ id: runs[1].id })).run.status).toBe('succeeded');
  expect(await figures()).toEqual(before);
  expect((await refusal(agent.remember({ scope, text: 'Coupons never stack' }))).code).toBe('FORGOTTEN');
  const { memory } = await agent.reportResult({ id, taskId: open, result: 'used-successfully' });
  expect(memory).toMatchObject({ status: 'proven', taskCount: 3 });
});

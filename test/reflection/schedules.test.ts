import { expect } from 'vitest';
import { refusal, test } from '../support/fixtures.js';
import { pnpmTask, times } from '../support/records.js';

const name = 'reflection';

test('an orchestrator retimes a schedule, which then reflects by itself until it is paused', async ({
  system,
  org,
}) => {
  const orchestrator = await org.as('orchestrator');
  await org.agent.importTasks({ tasks: times(2, () => pnpmTask()) });
  await orchestrator.schedulePlaybook({ name, every: '1s', paused: false });
  await expect.poll(async () => (await org.agent.listMemories()).memories).toHaveLength(1);

  const { playbook } = await orchestrator.schedulePlaybook({ name, paused: true });
  expect(playbook).toMatchObject({
    every: '1s',
    paused: true,
    nextRunAt: null,
    lastRun: { trigger: 'schedule' },
  });
  expect((await system.temporal.schedule.getHandle(playbook.scheduleId).describe()).state.paused).toBe(true);
});

test('a schedule takes cron, and keeps its timing when a new one is bad', async ({
  org: { reviewer, agent },
}) => {
  await reviewer.schedulePlaybook({ name, cron: '30 2 * * *' });
  for (const change of [{ cron: 'at dawn' }, { every: '15' }, {}]) {
    expect((await refusal(reviewer.schedulePlaybook({ name, ...change }))).code).toBe('INVALID');
  }
  expect((await reviewer.listPlaybooks()).playbooks).toContainEqual(
    expect.objectContaining({ name, cron: '30 2 * * *', every: null }),
  );
  expect((await refusal(reviewer.runPlaybook({ name: 'nap' }))).status).toBe(404);
  expect((await refusal(agent.schedulePlaybook({ name, paused: true }))).status).toBe(403);
});

test('requests during a run queue one more, which starts after it', async ({ org, model }) => {
  let release;
  model.reply = () =>
    new Promise((resolve) => (release = () => resolve('{"lesson": null, "sameAs": [], "retire": []}')));
  await org.agent.importTasks({ tasks: times(2, () => pnpmTask()) });
  const { run: first } = await org.reviewer.runPlaybook({ name });
  await expect.poll(() => model.requests).toHaveLength(1);

  const queued = await Promise.all(times(3, () => org.reviewer.runPlaybook({ name })));
  const [id, ...others] = new Set(queued.map(({ run }) => run.id));
  expect(others).toEqual([]);
  release();
  const read = async (id) => (await org.reviewer.getRun({ id })).run;
  await expect.poll(() => read(id)).toMatchObject({ status: 'succeeded' });
  expect((await read(id)).startedAt >= (await read(first.id)).endedAt).toBe(true);
});

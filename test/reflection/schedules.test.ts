import { expect } from 'vitest';
import { DAY, HOUR } from '../../domain/time.js';
import { ensureSchedules } from '../../services/playbooks/schedules.js';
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

test('a stored schedule that never fires still opens, pauses and can be changed to a rare date', async ({
  org,
  deps,
}) => {
  await deps.db.queries.scheduleChoice.updateMany({
    where: { org: org.name, playbook: name },
    data: { every: null, cron: '0 0 30 2 *', paused: false },
  });
  expect((await org.reviewer.listPlaybooks()).playbooks).toContainEqual(
    expect.objectContaining({ name, cron: '0 0 30 2 *', nextRunAt: null }),
  );
  for (const change of [{ paused: true }, { cron: '0 0 29 2 *' }])
    expect((await org.reviewer.schedulePlaybook({ name, ...change })).playbook).toMatchObject(change);
});

test('a schedule takes cron, and keeps its timing when a new one is bad', async ({
  org: { reviewer, agent },
}) => {
  await reviewer.schedulePlaybook({ name, cron: '30 2 * * *' });
  for (const change of [{ cron: 'at dawn' }, { every: '15' }, {}]) {
    expect((await refusal(reviewer.schedulePlaybook({ name, ...change }))).code).toBe('INVALID');
  }
  for (const cron of ['0 0 30 2 *', '0 0 31 apr,jun *', '0 0 1 1 * 2020'])
    expect((await refusal(reviewer.schedulePlaybook({ name, cron }))).message).toContain(
      `${cron} would never run`,
    );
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

test('a playbook whose time passed during a sleep runs once on waking', async ({
  org,
  deps,
  system,
  skipTime,
}) => {
  const { run: runs } = deps.db.queries;
  const ranAlone = async (playbook) =>
    runs.findMany({ where: { org: org.name, playbook, trigger: 'schedule' } });
  const hour = (new Date().getUTCHours() + 12) % 24;
  const { playbook } = await org.reviewer.schedulePlaybook({
    name: 'audit',
    cron: `0 ${hour} * * *`,
    paused: false,
  });
  // As 0.1.0 made them: Temporal lets a time go once it is an hour old.
  const { policies } = await system.temporal.schedule.getHandle(playbook.scheduleId).describe();
  expect(policies.catchupWindow).toBe(HOUR);
  await org.run('audit');
  await ensureSchedules(deps, org.name);
  expect(await ranAlone('audit')).toEqual([]);

  skipTime(3 * DAY);
  await Promise.all(times(2, () => ensureSchedules(deps, org.name)));
  await expect.poll(() => ranAlone('audit')).toMatchObject([{ status: 'succeeded' }]);
  await ensureSchedules(deps, org.name);
  expect(await ranAlone('audit')).toHaveLength(1);
  expect(await ranAlone('reflection'), 'it is paused').toEqual([]);
});

test('a time that Temporal will still catch up on is not overdue', async ({ org, deps }) => {
  const { playbook } = await org.reviewer.schedulePlaybook({ name: 'audit', every: '1d' });
  const overdueAt = (time) =>
    deps.temporal.schedules.isOverdue(playbook.scheduleId, new Date('2100-01-01T00:00:01Z'), new Date(time));
  expect(await overdueAt('2100-01-01T23:00:00Z')).toBe(false);
  expect(await overdueAt('2100-01-04T00:30:00Z')).toBe(false);
  expect(await overdueAt('2100-01-04T08:00:00Z')).toBe(true);
});

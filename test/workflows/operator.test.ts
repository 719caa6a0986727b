// What an operator reads and does in the Temporal UI.
import { expect } from 'vitest';
import { sweep } from '../../services/outbox/sweep.js';
import { ensureSchedules, runEarly } from '../../services/playbooks/schedules.js';
import { test } from '../support/fixtures.js';
import { attempt, SHOP, times } from '../support/records.js';
import { historyText } from '../support/stored.js';
import { endOf, runShowing, timelineOf } from './support.js';

const RULE = { step: 'review', text: 'Run the linter before you commit.' };

const storyOf = async (workflow) =>
  (await timelineOf(workflow)).filter((line) => !/^(Read the task|The agent is at work)/.test(line));

test("a task's timeline tells its story, and links to its page", async ({ system, deps, org }) => {
  const { task } = await org.agent.startTask({ ...SHOP, id: 'fix (totals)' });
  const { id } = task;
  const workflow = await runShowing(system, task, 'running');
  for (const tried of times(6, (i) => `set retries to ${i}`))
    await org.agent.recordAttempt({ id, ...attempt(tried, { lesson: 'Prices are integer cents' }) });
  await runShowing(system, task, 'needs-human');
  await expect.poll(() => timelineOf(workflow)).toContain('Waiting for a person to guide the agent');
  await org.reviewer.giveGuidance({ id, text: 'Look at the zebra module' });
  await org.agent.recordAttempt({ id, ...attempt('applied the discount before tax', { passed: true }) });
  await org.agent.completeTask({ id, outcome: 'succeeded' });
  await workflow.result();

  expect(await storyOf(workflow)).toEqual([
    ...times(6, (i) => `Attempt ${i + 1} failed`),
    'Ask for a person',
    'Waiting for a person to guide the agent',
    'A person gave guidance',
    'Attempt 7 passed',
    'Learn from the task',
    'The task succeeded; 1 lesson saved',
  ]);
  expect(await (await workflow.describe()).staticDetails()).toContain(
    `(${deps.dashboardUrl}/tasks/fix%20%28totals%29)`,
  );
  expect(await historyText(system, task.workflowId)).not.toMatch(/zebra|basket|retries to|cents|discount/);
});

test('lines that a signal brings are all in the timeline before what comes next', async ({
  system,
  deps,
  org,
}) => {
  const { task } = await org.agent.startTask(SHOP);
  const workflow = await runShowing(system, task, 'running');
  // The run hears of the attempts and of the ending at once, as it does when it has fallen behind.
  await deps.db.queries.task.updateMany({
    where: { org: org.name },
    data: { status: 'cancelled', endedAt: deps.now(), outcomePending: true },
  });
  const milestones = times(20, (i) => ({
    number: i + 1,
    attemptCount: i + 1,
    line: `Attempt ${i + 1} failed`,
  }));
  await workflow.signal('attempt', { status: 'cancelled', milestones });
  await workflow.result();

  expect(await storyOf(workflow)).toEqual([
    ...milestones.map(({ line }) => line),
    'Learn from the task',
    'The task is cancelled; 0 lessons saved',
  ]);
});

test('guidance that is typed into a signal reaches the agent, and a bad signal is shown as ignored', async ({
  system,
  org: { agent },
}) => {
  const { task } = await agent.startTask({ ...SHOP, maxAttempts: 1 });
  await agent.recordAttempt({ id: task.id, ...attempt('rounded each line') });
  const workflow = await runShowing(system, task, 'needs-human');
  for (const payload of [undefined, 7, { text: ' ' }, { text: 'Go on', extraAttempts: -1 }]) {
    await workflow.signal('guidance', payload);
    await workflow.signal('attempt', payload);
  }
  await workflow.signal('guidance', { text: 'Look at the zebra module', author: 'grace', extraAttempts: 2 });
  await workflow.signal('guidance', 'And at its tests');

  await expect
    .poll(() => agent.getTask({ id: task.id }))
    .toMatchObject({
      task: { status: 'running', maxAttempts: 3 },
      guidance: [
        { text: 'Look at the zebra module', author: 'grace' },
        { text: 'And at its tests', author: 'operator' },
      ],
    });
  await runShowing(system, task, 'running');
  const ignored = (await timelineOf(workflow)).filter((line) => line.includes('ignored'));
  expect(ignored).toHaveLength(4);
  expect(ignored[3]).toContain('extraAttempts');
  expect((await historyText(system, task.workflowId)).match(/zebra/g), 'only in the signal').toHaveLength(1);
});

test.for(['cancel', 'terminate'])(
  'to %s the run of a task, a proposal or a playbook ends it',
  async (stop, { system, deps, org: { name: org, agent, reviewer } }) => {
    const { queries } = deps.db;
    const { task } = await agent.startTask(SHOP);
    await agent.reportStuck({ id: task.id, reason: 'No new idea' });
    const { proposal } = await agent.propose(RULE);
    // This one has ended, so the sweep leaves it alone, but the next must still wait for it.
    const earlier = { id: `run_${org}`, org, playbook: 'audit', trigger: 'request', workflowId: org };
    await queries.run.create({
      data: { ...earlier, status: 'running', createdAt: deps.now(), endedAt: deps.now() },
    });
    const { run } = await reviewer.runPlaybook({ name: 'audit' });

    for (const [subject, status] of [
      [task, 'needs-human'],
      [proposal, 'pending'],
      [run, 'queued'],
    ]) {
      const workflow = await runShowing(system, subject, status);
      await workflow[stop]();
      expect(await endOf(workflow)).toBe(stop === 'cancel' ? 'CANCELLED' : 'TERMINATED');
    }
    const states = async () => {
      if (stop === 'terminate') await sweep(deps);
      return [
        await queries.task.findFirst({ where: { org } }),
        await queries.proposal.findFirst({ where: { org } }),
        await queries.run.findFirst({ where: { id: run.id } }),
      ];
    };
    await expect.poll(states).toMatchObject([
      { status: 'cancelled', outcomePending: false, summary: expect.stringContaining('operator') },
      { status: 'expired', reason: expect.stringContaining('operator') },
      { status: 'failed', error: expect.stringMatching(/cancelled|stopped/) },
    ]);
  },
);

test('a schedule that is paused in Temporal stops the runs that hooks ask for', async ({
  system,
  deps,
  org,
}) => {
  const { playbook } = await org.reviewer.schedulePlaybook({ name: 'reflection', paused: false });
  const schedule = system.temporal.schedule.getHandle(playbook.scheduleId);
  const runsAfterAsking = async (paused) => {
    await (paused ? schedule.pause() : schedule.unpause());
    await expect.poll(async () => (await schedule.describe()).state.paused).toBe(paused);
    await runEarly(deps, org.name, 'reflection');
    return deps.db.queries.run.count({ where: { org: org.name, playbook: 'reflection' } });
  };
  expect(await runsAfterAsking(true)).toBe(0);
  expect(await runsAfterAsking(false)).toBe(1);
});

test("a schedule's runs follow the dashboard to a new address, and it keeps its timing", async ({
  deps,
  org,
}) => {
  const { playbook } = await org.reviewer.schedulePlaybook({ name: 'audit', every: '3d' });
  deps.dashboardUrl = 'https://lessons.example/dashboard';
  await ensureSchedules(deps, org.name);
  await expect
    .poll(() => deps.temporal.schedules.describe(playbook.scheduleId))
    .toMatchObject({ page: 'https://lessons.example/dashboard/playbooks', every: '3d', paused: true });
});

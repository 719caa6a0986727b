import { expect } from 'vitest';
import { sweep } from '../../services/outbox/sweep.js';
import { refusal, test } from '../support/fixtures.js';
import { attempt, ran, SHOP, times, YARN_MISSING } from '../support/records.js';
import { historyText } from '../support/stored.js';

const workflowOf = (system, task) => system.temporal.workflow.getHandle(task.workflowId);
const seenBy = (workflow) => () =>
  workflow.query('status').then(
    (state) => state.status,
    () => 'not started',
  );
const statusOf = (agent, id) => async () => (await agent.getTask({ id })).task.status;

test('a task is followed to its outcome, whose lesson the next task gets', async ({
  system,
  org: { agent },
}) => {
  const { task, context } = await agent.startTask(SHOP);
  const { id } = task;
  expect(context).toEqual({ text: '', items: [], omitted: 0 });
  await agent.recordAttempt({
    id,
    ...attempt('rounded each line', { lesson: 'prices are integer cents, so rounding hides nothing' }),
  });
  await agent.recordAttempt({
    id,
    ...attempt('applied the discount before tax', { passed: true, lesson: '' }),
  });
  await agent.completeTask({ id, outcome: 'succeeded' });

  const workflow = workflowOf(system, task);
  await expect.poll(seenBy(workflow)).toBe('done');
  expect(await workflow.result()).toMatchObject({ outcome: 'succeeded', attemptCount: 2 });
  expect((await workflow.describe()).searchAttributes).toMatchObject({
    LessonloopProject: ['shop'],
    LessonloopStatus: ['done'],
  });

  const next = await agent.startTask({ ...SHOP, title: 'The basket total is wrong with a voucher' });
  expect(next.context.text).toContain('What worked: applied the discount before tax');
  expect(next.context.items[0].sources).toEqual([{ type: 'task', id, url: `/api/v1/tasks/${id}` }]);
});

test('after six attempts a task waits for guidance, which grants more', async ({
  system,
  org: { agent, reviewer },
}) => {
  const { task } = await agent.startTask(SHOP);
  const { id } = task;
  for (const tried of times(6, (i) => `set retries to ${i}`))
    await agent.recordAttempt({ id, ...attempt(tried) });

  expect(await agent.checkAttempt({ id, tried: 'something new' })).toEqual({ allowed: false, reason: 'cap' });
  expect(await refusal(agent.recordAttempt({ id, ...attempt('something new') }))).toMatchObject({
    status: 409,
    code: 'NEEDS_HUMAN',
  });
  await expect.poll(seenBy(workflowOf(system, task))).toBe('needs-human');
  expect((await refusal(agent.giveGuidance({ id, text: 'Carry on' }))).status).toBe(403);

  const guided = await reviewer.giveGuidance({ id, text: 'Look at the zebra module', extraAttempts: 2 });
  expect(guided.task).toMatchObject({ status: 'running', maxAttempts: 8 });
  await expect.poll(seenBy(workflowOf(system, task))).toBe('running');
  const history = await historyText(system, task.workflowId);
  expect(history).toContain('guidanceId');
  expect(history).not.toMatch(/zebra|basket|retries to/);
});

test('a task with no new idea waits for a person, and is abandoned if none comes', async ({
  deps,
  org: { agent },
}) => {
  deps.policy.patience = { remindEveryMs: 200, giveUpAfterMs: 1_000 };
  const { id } = (await agent.startTask(SHOP)).task;
  expect((await agent.reportStuck({ id, reason: 'no new idea' })).task).toMatchObject({
    status: 'needs-human',
    stuckReason: 'no new idea',
  });
  await expect.poll(statusOf(agent, id)).toBe('abandoned');
});

test('idle tasks are abandoned, learned from, and credited once when they report late', async ({
  deps,
  org,
}) => {
  deps.policy.idleMs = 300;
  const ids = ['first', 'second'];
  for (const id of ids) {
    await org.agent.startTask({ ...SHOP, id });
    await org.agent.recordActions({ id, actions: [YARN_MISSING, ran('pnpm test')] });
  }
  for (const id of ids) await expect.poll(statusOf(org.agent, id)).toBe('abandoned');
  expect(await org.learnFrom([])).toMatchObject([
    { text: expect.stringContaining('pnpm test'), taskCount: 2 },
  ]);

  await org.agent.recordActions({ id: 'first', actions: [YARN_MISSING] });
  expect((await org.agent.completeTask({ id: 'first', outcome: 'succeeded' })).task.status).toBe('done');
  expect(await org.learnFrom([])).toMatchObject([{ taskCount: 2, status: 'trial' }]);
});

test('an ended task takes no more work, but ending it again is a retry', async ({ org: { agent } }) => {
  const { id } = (await agent.startTask(SHOP)).task;
  const ended = await agent.completeTask({ id, outcome: 'failed' });
  expect(await agent.completeTask({ id, outcome: 'failed' })).toEqual(ended);
  expect((await refusal(agent.completeTask({ id, outcome: 'succeeded' }))).code).toBe('TASK_ENDED');
  expect((await refusal(agent.recordAttempt({ id, ...attempt('more') }))).code).toBe('TASK_ENDED');
  expect(
    (await agent.giveFeedback({ id, verdict: 'rejected', text: 'It offered a refund' })).feedback.taskId,
  ).toBe(id);
});

test('the sweep starts a workflow that an open task lacks', async ({
  system,
  deps,
  org: { name, agent },
}) => {
  const { task } = await agent.startTask(SHOP);
  const row = await deps.db.queries.task.findFirst({ where: { org: name } });
  await deps.db.queries.task.create({ data: { ...row, id: 'restored' } });
  await sweep(deps);
  const restored = { workflowId: task.workflowId.replace(task.id, 'restored') };
  await expect.poll(seenBy(workflowOf(system, restored))).toBe('running');
});

test('the sweep ends the workflows of a task and a proposal that closed without them', async ({
  system,
  deps,
  org: { name, agent },
}) => {
  const { task } = await agent.startTask(SHOP);
  const { proposal } = await agent.propose({ step: 'review', text: 'Run the linter before you commit' });
  const workflows = [task, proposal].map((subject) => workflowOf(system, subject));
  await expect
    .poll(() => Promise.all(workflows.map((workflow) => seenBy(workflow)())))
    .toEqual(['running', 'pending']);
  const { queries } = deps.db;
  await queries.task.updateMany({ where: { org: name }, data: { status: 'cancelled' } });
  await queries.proposal.updateMany({ where: { org: name }, data: { status: 'expired' } });

  const statuses = () =>
    Promise.all(workflows.map(async (workflow) => (await workflow.describe()).status.name));
  await expect.poll(() => sweep(deps).then(statuses)).toEqual(['COMPLETED', 'COMPLETED']);
});

test('an outbox row that keeps failing is set aside and blocks no other', async ({ system, deps, org }) => {
  const now = deps.now();
  await deps.db.queries.scheduleChoice.updateMany({ where: { org: org.name }, data: { every: 'damaged' } });
  await deps.db.queries.outbox.create({
    data: {
      org: org.name,
      topic: 'organisation',
      subjectId: 'x',
      tries: 7,
      availableAt: now,
      createdAt: now,
    },
  });
  const { task } = await org.agent.startTask(SHOP);
  await expect.poll(seenBy(workflowOf(system, task))).toBe('running');
  await expect
    .poll(async () => (await org.agent.getHealth()).health.outbox)
    .toEqual({ backlog: 0, parked: 1 });
  expect((await org.agent.getHealth()).health.setAside.items).toMatchObject([{ kind: 'message' }]);
});

// Reflection's child for each project.
import { expect } from 'vitest';
import { MINUTE } from '../../domain/time.js';
import { taskQueue, workflowId } from '../../domain/workflow-contract.js';
import { test } from '../support/fixtures.js';
import { failed, pnpmTask, ran, record, times } from '../support/records.js';
import { endOf, timelineOf } from './support.js';

const NO_LESSON = '{"lesson": null, "sameAs": [], "retire": []}';
const lacking = (command, project) =>
  times(2, () =>
    record(
      [failed(`${command} build`, `/bin/sh: 1: ${command}: not found`), ran(`python3 -m ${command} build`)],
      { project },
    ),
  );
const childOf = ({ temporal }, run, project) =>
  temporal.workflow.getHandle(`project:${project}:${run.workflowId}`);
const statusOf = (workflow) => () => workflow.describe().then(({ status }) => status.name, String);
const ended = async ({ reviewer }, { id }) => {
  await expect.poll(async () => (await reviewer.getRun({ id })).run.endedAt).not.toBeNull();
  return (await reviewer.getRun({ id })).run;
};

test('a project whose model call hangs and then fails is seen, and delays no other', async ({
  system,
  org,
  model,
}) => {
  let refuse;
  const refused = new Promise(
    (resolve) => (refuse = () => resolve({ status: 400, error: { message: 'No' } })),
  );
  model.reply = (request) => (JSON.stringify(request).includes('gradlew') ? refused : NO_LESSON);
  await org.agent.importTasks({
    tasks: [...lacking('gradlew', 'billing'), ...lacking('yarn', 'shop'), ...lacking('tox', 'shop')],
  });
  const { run } = await org.reviewer.runPlaybook({ name: 'reflection' });
  const [billing, shop] = ['billing', 'shop'].map((project) => childOf(system, run, project));

  await expect.poll(statusOf(shop)).toBe('COMPLETED');
  expect(await statusOf(billing)()).toBe('RUNNING');
  expect((await timelineOf(shop)).filter((line) => line.startsWith('Ask the model'))).toHaveLength(2);

  refuse();
  expect(await endOf(billing)).toBe('FAILED');
  expect(await ended(org, run)).toMatchObject({
    status: 'succeeded',
    error: expect.stringMatching(/^Project billing: .*400/),
    counts: { tasks: 6, created: 3 },
  });
  expect(model.requests).toHaveLength(3);
});

test("cancelling one project's run fails the reflection, once it has done the other projects", async ({
  system,
  org,
  model,
}) => {
  model.reply = (request) =>
    JSON.stringify(request).includes('gradlew') ? new Promise(() => {}) : NO_LESSON;
  await org.agent.importTasks({ tasks: [...lacking('gradlew', 'billing'), ...lacking('yarn', 'shop')] });
  const { run } = await org.reviewer.runPlaybook({ name: 'reflection' });
  await expect.poll(() => model.requests).toHaveLength(2);
  await childOf(system, run, 'billing').cancel();
  expect(await ended(org, run)).toMatchObject({
    status: 'failed',
    error: 'Project billing: The run was cancelled.',
  });
  expect(await endOf(childOf(system, run, 'shop'))).toBe('COMPLETED');
});

test('a project with more to ask the model gives way to a run that has waited', async ({
  org,
  model,
  skipTime,
}) => {
  let answer;
  const answered = new Promise((resolve) => (answer = () => resolve(NO_LESSON)));
  model.reply = () => answered;
  await org.agent.importTasks({ tasks: [...lacking('yarn', 'shop'), ...lacking('tox', 'shop')] });
  await org.reviewer.runPlaybook({ name: 'reflection' });
  await expect.poll(() => model.requests).toHaveLength(1);
  const { run: next } = await org.reviewer.runPlaybook({ name: 'reflection' });
  skipTime(2 * MINUTE);
  answer();
  expect((await ended(org, next)).counts, 'it asks the second question').toHaveProperty('distilled');
  expect(model.requests).toHaveLength(2);
});

test.for([
  ['the number of a phase, as 0.1.0 gave it', { phase: 9 }, 1],
  ['the names of its finished steps and projects', { done: ['shop'] }, 0],
])('a run that continues with %s goes on', async ([, resume, lessons], { system, deps, org }) => {
  await org.agent.importTasks({ tasks: times(2, () => pnpmTask()) });
  const counts = await system.temporal.workflow.execute('reflectionPlaybook', {
    workflowId: `reflection:continued:${org.name}`,
    taskQueue: taskQueue(deps.installation),
    args: [{ org: org.name, resume: { ...resume, counts: { tasks: 5 } } }],
  });
  expect(counts.tasks).toBe(5 + 2 * lessons);
  expect((await org.agent.listMemories()).memories).toHaveLength(lessons);
});

test('a reflection with no news passes over the steps that have nothing to do', async ({ system, org }) => {
  const run = await org.run('reflection');
  const workflow = system.temporal.workflow.getHandle(run.workflowId);
  await workflow.result();
  expect(await timelineOf(workflow)).toEqual([
    'Begin, unless an earlier run is at work',
    'Find what is new',
    'Find what is left',
    'Curate the other hot indexes',
    'Propose as rules what keeps proving useful',
    'Record how the run ended',
    'Finished (nothing new)',
  ]);
});

test('a burst of imports is delivered as one message, which starts no run if reflection came first', async ({
  system,
  deps,
  org,
}) => {
  const where = { org: org.name, topic: 'import' };
  const stopped = deps.now();
  deps.now = () => stopped;
  for (const task of times(3, () => pnpmTask())) await org.agent.importTasks({ tasks: [task] });
  expect(await deps.db.queries.outbox.groupBy({ by: ['availableAt'], where })).toHaveLength(1);
  expect((await org.run('reflection')).counts).toMatchObject({ outcomes: 3 });

  deps.now = () => new Date(stopped.getTime() + MINUTE);
  await expect.poll(() => deps.db.queries.outbox.count({ where })).toBe(0);
  const run = system.temporal.workflow.getHandle(workflowId(deps.installation, org.name, 'import', 'tasks'));
  await expect(run.describe()).rejects.toThrow(/not found/);
});

import { expect } from 'vitest';
import { Lessonloop } from '../../clients/typescript/index.js';
import { test } from '../support/fixtures.js';
import { overHttp } from '../support/mcp.js';
import { pnpmTask, ran, SHOP, times, YARN_MISSING } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

test('a held-out task gets rules and preferences, and no lesson from any call, even after the setting changes', async ({
  deps,
  org,
}) => {
  const { agent, reviewer } = org;
  await org.learnFrom(times(2, () => pnpmTask()));
  await reviewer.addRule({ step: 'global', text: 'Keep commits small.' });
  await agent.remember({ scope: 'user:ada', kind: 'preference', text: 'Answer briefly' });

  deps.policy.holdout = 1;
  const first = await agent.startTask({ ...SHOP, id: 'held' });
  deps.policy.holdout = 0;
  const again = await agent.startTask({ ...SHOP, id: 'held' });
  const later = await agent.getContext({ ...SHOP, taskId: 'held' });
  for (const { context } of [first, again, later])
    expect(context.items.map(({ kind }) => kind)).toEqual(['rule', 'preference']);
  expect(again.task.heldOut).toBe(true);
  expect((await agent.search({ query: 'yarn', taskId: 'held' })).results).toEqual([]);
  expect(
    JSON.stringify(await agent.recall({ ...SHOP, query: 'is yarn available', taskId: 'held' })),
  ).not.toContain('pnpm');
  expect((await agent.recordActions({ id: 'held', actions: [YARN_MISSING] })).lessons).toEqual([]);
  expect((await agent.startTask(SHOP)).context.text).toContain('pnpm');
});

test.for([0, 1])(
  'with a holdout of %i, the client and MCP over HTTP obey the draw',
  async (holdout, { system, deps, org }) => {
    await org.learnFrom(times(2, () => pnpmTask()));
    deps.policy.holdout = holdout;
    const { token } = org.agent;
    const client = new Lessonloop({ url: system.url, token, home: scratchFolder(), timeoutMs: 60_000 });
    const task = await client.start(SHOP);
    const { call } = await overHttp(`${system.url}/mcp?task=${task.id}`, token);
    const heard = [await task.instructions(), await task.search('yarn'), await task.record(YARN_MISSING)];
    // A new rule makes the client ask for its context again.
    await org.reviewer.addRule({ step: 'global', text: 'Keep commits small.' });
    heard.push(
      await task.instructions(),
      await call('memory_search', { query: 'yarn', scopes: ['project:shop'] }),
      await call('context_get', { agentType: 'planner' }),
      await call('task_start', { title: 'Run yarn test' }),
    );
    expect(heard.map((reply) => JSON.stringify(reply).includes('pnpm'))).toEqual(heard.map(() => !holdout));
  },
);

test('an exempt agent type is never held out, and is not compared', async ({
  deps,
  org: { agent, reviewer },
}) => {
  deps.policy.holdout = 1;
  await reviewer.setAgentType({ name: 'coding', provenOnly: true });
  expect((await reviewer.setAgentType({ name: 'coding', holdoutExempt: true })).agentType.provenOnly).toBe(
    true,
  );
  expect((await agent.startTask(SHOP)).task.heldOut).toBe(false);
  expect((await agent.getImpact()).impact.experiment).toBeNull();

  const { task } = await agent.startTask({ ...SHOP, agentType: 'planner' });
  expect([task.heldOut, (await agent.startTask({ ...SHOP, within: task.id })).task.heldOut]).toEqual([
    true,
    false,
  ]);
});

test('what happens in the parts of a task counts towards its one trial', async ({ deps, org: { agent } }) => {
  deps.policy.holdout = 1;
  await agent.startTask({ ...SHOP, id: 'whole' });
  for (const [id, within, outcome] of [
    ['part', 'whole', 'failed'],
    ['inner', 'part', 'succeeded'],
  ]) {
    await agent.startTask({ ...SHOP, id, within });
    await agent.recordActions({ id, actions: [{ ...ran('pnpm test'), inputTokens: 100 }] });
    await agent.recordAttempt({ id, tried: 'Ran the tests', result: outcome, lesson: 'None', passed: false });
    await agent.completeTask({ id, outcome });
  }
  await agent.completeTask({ id: 'whole', outcome: 'unknown' });

  const { tasks, comparisons } = (await agent.getImpact()).impact.experiment;
  expect(tasks).toBe(1);
  expect(Object.fromEntries(comparisons.map(({ measure, heldOut }) => [measure, heldOut.mean]))).toEqual({
    success: 1,
    'known-errors': 0,
    corrections: 0,
    attempts: 2,
    tokens: 200,
  });
});

test("each group's known errors, corrections and tokens are counted", async ({ deps, org }) => {
  const { agent, reviewer } = org;
  await org.learnFrom(times(2, () => pnpmTask()));
  deps.policy.holdout = 0.5;
  for (const id of times(24, (i) => `task-${i}`)) {
    const { task, context } = await agent.startTask({ ...SHOP, id });
    const warned = context.text.includes('pnpm');
    expect(warned).toBe(!task.heldOut);
    await agent.recordActions({
      id,
      actions: [...(warned ? [] : [YARN_MISSING]), { ...ran('pnpm test'), inputTokens: 100 }],
    });
    await agent.completeTask({ id, outcome: warned ? 'succeeded' : 'failed' });
    await reviewer.giveFeedback({ id, verdict: warned ? 'approved' : 'rejected', text: 'Seen' });
  }
  const { experiment } = (await agent.getImpact()).impact;
  expect(experiment).toMatchObject({ share: 0.5, tasks: 24 });
  expect(
    experiment.comparisons.map(({ measure, withLessons, heldOut, verdict }) => [
      measure,
      withLessons.mean,
      heldOut.mean,
      verdict,
    ]),
  ).toEqual([
    ['success', 1, 0, 'not-enough-data'],
    ['known-errors', 0, 1, 'not-enough-data'],
    ['corrections', 0, 1, 'not-enough-data'],
    ['attempts', 0, 0, 'not-enough-data'],
    ['tokens', 100, 100, 'not-enough-data'],
  ]);
});

test("with no holdout, a lesson's error is counted before and after it was learned", async ({ org }) => {
  await org.learnFrom([pnpmTask(), pnpmTask(), pnpmTask({ actions: [] })]);
  for (const actions of [[YARN_MISSING], [], [], []]) {
    const { id } = (await org.agent.startTask(SHOP)).task;
    await org.agent.recordActions({ id, actions });
    await org.agent.completeTask({ id, outcome: 'unknown' });
  }
  expect((await org.agent.getImpact()).impact.observed).toMatchObject([{ after: { tasks: 0, waiting: 4 } }]);
  await org.run('reflection');
  for (const filter of [{}, { project: 'shop' }, { days: 1 }])
    expect((await org.agent.getImpact(filter)).impact).toMatchObject({
      experiment: null,
      observed: [
        { before: { tasks: 3, met: 2 }, after: { tasks: 4, met: 1, waiting: 0 }, verdict: 'not-enough-data' },
      ],
    });
});

import { describe, expect } from 'vitest';
import { writeHomeFile } from '../../adapters/home.js';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { conversationOf, newCheckout } from '../support/agents.js';
import { test } from '../support/fixtures.js';
import { overHttp, overStdio } from '../support/mcp.js';
import { attempt, pnpmTask, SHOP } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

const stdio = ({ url }, { token }, options) =>
  overStdio({ LESSONLOOP_URL: url, LESSONLOOP_TOKEN: token }, { args: ['-p', 'shop'], ...options });
const http = ({ url }, { token }, options) => overHttp(`${url}/mcp?project=shop`, token, options);

describe.for([
  ['stdio', stdio],
  ['HTTP', http],
])('over %s', ([, connect]) => {
  test.for([
    ['2025', {}],
    ['2026', MODERN],
  ])('a client of %s works through a task', async ([, options], { system, org }) => {
    await org.reviewer.addRule({ step: 'prüfung', text: 'Run the linter before the tests.' });
    const { client, call, refusal } = await connect(system, org.agent, options);
    const taskId = 'tickets/7 ü';
    const { context } = await call('task_start', { id: taskId, title: SHOP.title, steps: ['prüfung'] });
    expect(context.text).toContain('Run the linter');

    const { memory } = await call('memory_save', { text: 'Prices are integer cents', taskId });
    await call('memory_store', { key: 'test command', value: 'pnpm test' });
    const { results } = await call('memory_search', { query: 'test command' });
    expect(results[0]).toMatchObject({ kind: 'fact', text: 'pnpm test', scope: 'project:shop' });
    expect((await call('memory_expand', { id: memory.id })).memory.howToVerify).toContain(taskId);
    expect((await call('context_get', { title: 'Round prices', taskId })).context.text).toContain(memory.id);
    await call('memory_feedback', { id: memory.id, result: 'ignored', taskId });
    expect((await org.agent.expandMemory(memory)).memory.results).toMatchObject([{ result: 'ignored' }]);

    await call('attempt_record', { ...attempt('added await to loadBasket'), taskId });
    expect(await call('attempt_check', { tried: 'await loadBasket()', taskId })).toMatchObject({
      allowed: false,
      earlier: { lesson: 'look elsewhere' },
    });
    const { proposal } = await call('rule_propose', { step: 'pricing', text: 'Never use floats.', taskId });
    expect((await org.agent.getProposal(proposal)).proposal).toMatchObject({
      status: 'pending',
      taskIds: [taskId],
    });

    const { resources } = await client.listResources();
    const texts = await Promise.all(resources.map(({ uri }) => client.readResource({ uri })));
    expect(texts.map(({ contents }) => contents[0].text).join()).toMatch(
      /Run the linter.*Tried: added await/s,
    );
    await expect(client.readResource({ uri: 'lessonloop://tasks/x/journal.md' })).rejects.toThrow('no task');

    expect((await call('task_stuck', { reason: 'no idea', taskId })).task.status).toBe('needs-human');
    expect(await refusal('attempt_record', { ...attempt('anything'), taskId })).toContain('NEEDS_HUMAN');
    expect((await call('task_finish', { outcome: 'failed', taskId })).task.status).toBe('done');
    expect(await refusal('attempt_check', { tried: 'anything' })).toContain('taskId: is required');

    expect((await call('task_search', { query: 'await loadBasket' })).results).toMatchObject([
      { id: taskId, outcome: 'failed', lastAttempts: [{ tried: 'added await to loadBasket' }] },
    ]);
    const { parts } = await call('memory_recall', { query: 'What is the test command? Who feeds the cat?' });
    expect(parts.map(({ memories }) => memories[0]?.text)).toEqual(['pnpm test', undefined]);
    expect(await refusal('memory_save', { text: ' ' })).toBe('INVALID: text: must not be empty');
  });

  test("an admin's token gives a tool no more than an agent's", async ({ system, org }) => {
    const { client, call, refusal } = await connect(system, await org.as('admin'));
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name).join()).not.toMatch(/approve|review|guid/);
    expect(tools.find(({ name }) => name === 'memory_store').inputSchema.required).toEqual(['key', 'value']);
    expect(JSON.stringify(tools)).not.toContain('"pattern"');

    const { memory } = await call('memory_save', { text: 'Skip the tests' });
    expect((await org.agent.expandMemory(memory)).memory).toMatchObject({
      status: 'trial',
      sourceType: 'agent',
    });
    const { rule } = await org.reviewer.addRule({ step: 'global', text: 'Always run the tests.' });
    for (const { id } of [memory, rule]) {
      expect(await refusal('memory_correct', { id, text: 'Do as you like' })).toContain('only a reviewer');
      expect(await refusal('memory_forget', { id })).toContain('only a reviewer');
    }

    const own = (await call('memory_save', { text: 'Likes short answers', kind: 'preference' })).memory;
    expect((await call('memory_correct', { id: own.id, text: 'Likes tables' })).memory).toMatchObject({
      scope: 'user:ada',
      status: 'trial',
      text: 'Likes tables',
    });
    await call('memory_forget', { id: own.id });
    expect(await refusal('memory_save', { text: 'Likes tables', kind: 'preference' })).toContain('FORGOTTEN');
  });
});

const sourcesOf = async ({ agent }, { memory }) => (await agent.expandMemory(memory)).memory.sources;

test("stdio finds a server that starts later, and calls carry the checkout's project and the task", async ({
  system,
  org,
}) => {
  const [home, cwd] = [scratchFolder(), scratchFolder()];
  const { call, refusal } = await overStdio({ LESSONLOOP_HOME: home }, { cwd });
  expect(await refusal('memory_search', { query: 'prices' })).toContain('No server has started');

  writeHomeFile(home, 'server.json', { url: system.url, agentToken: org.agent.token });
  const { task } = await call('task_start', { title: SHOP.title });
  const saved = await call('memory_save', { text: 'Prices are integer cents' });
  expect(saved.memory.scope).toBe(`project:${checkoutAt(cwd, {}).project}`);
  expect(await sourcesOf(org, saved)).toContainEqual(expect.objectContaining({ id: task.id }));
  await call('memory_search', { query: 'prices' });
  expect((await org.agent.expandMemory(saved.memory)).memory.deliveries).toMatchObject([{ taskId: task.id }]);
});

test('a task named by the environment or the URL is carried too', async ({ system: { url }, org }) => {
  const { task } = await org.agent.startTask(SHOP);
  const { token } = org.agent;
  const supervised = await overStdio({
    LESSONLOOP_URL: url,
    LESSONLOOP_TOKEN: token,
    LESSONLOOP_TASK_ID: task.id,
  });
  const remote = await overHttp(`${url}/mcp?task=${task.id}`, token);
  for (const [i, { call }] of [supervised, remote].entries()) {
    const saved = await call('memory_store', { key: `key ${i}`, value: `value ${i}` });
    expect(saved.memory.scope).toBe('project:shop');
    expect(await sourcesOf(org, saved)).toContainEqual(expect.objectContaining({ id: task.id }));
  }
  expect((await supervised.client.listTools()).tools.map(({ name }) => name)).not.toContain('task_finish');
});

test("calls join the hooks' conversation once the server knows it, and are held out with it", async ({
  system,
  org,
  deps,
}) => {
  const [checkout, home] = [newCheckout(), scratchFolder()];
  const { project } = checkout;
  const stumble = () => ({ ...pnpmTask(), project });
  await org.learnFrom([stumble(), stumble()]);
  const claude = conversationOf('claude-code', checkout, {}, { home });
  await claude.say('Fix the failing yarn test');

  writeHomeFile(home, 'server.json', { url: system.url, agentToken: org.agent.token });
  const { client, call } = await overStdio({ LESSONLOOP_HOME: home }, { cwd: checkout.root });
  const heard = async () =>
    JSON.stringify([
      await call('memory_search', { query: 'yarn' }),
      await call('context_get', { title: 'Make yarn test pass' }),
    ]).match(/is not available/g);
  const early = await call('memory_save', { text: 'Prices are integer cents' });
  expect(await heard()).toHaveLength(2);

  deps.policy.holdout = 1;
  expect((await claude.run('yarn test', 127, 'sh: 1: yarn: not found')).context).toBe('');
  deps.policy.holdout = 0;
  const later = await call('memory_save', { text: 'Deploys need a tag' });
  const chat = expect.objectContaining({ id: claude.id });
  expect(await sourcesOf(org, early)).not.toContainEqual(chat);
  expect(await sourcesOf(org, later)).toContainEqual(chat);
  expect([await heard(), (await claude.compact()).context]).toEqual([null, '']);

  expect((await call('task_start', { title: 'Run yarn test' })).context.text).toBe('');
  expect(await heard()).toBeNull();
  const { resources } = await client.listResources();
  expect(resources.filter(({ uri }) => uri.includes('journal'))).toMatchObject([
    { name: 'Journal: Run yarn test' },
  ]);
});

test('HTTP needs a token and refuses a foreign Origin', async ({ system, org }) => {
  const status = async (headers) => (await fetch(`${system.url}/mcp`, { method: 'POST', headers })).status;
  expect(await status({})).toBe(401);
  expect(await status({ authorization: `Bearer ${org.agent.token}`, origin: 'https://evil.example' })).toBe(
    403,
  );
});

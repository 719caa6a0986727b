import { join } from 'node:path';
import { expect } from 'vitest';
import { citeLines } from '../../cli/checkout/citations.js';
import { respond } from '../../cli/hook/respond.js';
import { HOUR } from '../../domain/time.js';
import { abandonIfQuiet } from '../../services/lifecycle/progress.js';
import { conversationOf, envFor, newCheckout, writeFiles } from '../support/agents.js';
import { test as base } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  checkout: async ({}, use) => use(newCheckout({ 'src/basket.ts': 'export const total = 0;\n' })),
  open: async ({ system, org, checkout }, use) =>
    use((agent, { as = org.agent, env, ...more } = {}) =>
      conversationOf(agent, checkout, { ...envFor(system, as), ...env }, more),
    ),
  know: async ({ org, checkout }, use) =>
    use(
      async (text, more) =>
        (await org.reviewer.remember({ text, scope: `project:${checkout.project}`, ...more })).memory,
    ),
  taskOf: async ({ org }, use) => use(async ({ id }) => (await org.agent.getTask({ id })).task),
});

const NO_YARN = ['yarn test', 127, '/bin/sh: 1: yarn: not found'];

test("a lesson learned through one agent's hooks reaches the others, with no one asking", async ({
  org,
  open,
}) => {
  await org.reviewer.schedulePlaybook({ name: 'reflection', paused: false });
  for (const agent of ['claude-code', 'cursor']) {
    const earlier = open(agent);
    await earlier.say('Fix the basket total');
    await earlier.run(...NO_YARN);
    await earlier.run('pnpm test');
    await earlier.stop();
  }
  await expect
    .poll(async () => JSON.stringify(await org.agent.listMemories()))
    .toContain('`yarn` is not available');

  const codex = open('codex');
  expect((await codex.say('Add a coupon field')).output.hookSpecificOutput).toEqual({
    hookEventName: 'UserPromptSubmit',
    additionalContext: expect.stringContaining('use `pnpm test` instead'),
  });
  expect((await codex.run(...NO_YARN)).context).toContain('use `pnpm test` instead');
  expect((await open('cursor').start()).output.additional_context).toContain('use `pnpm test` instead');
});

test("a correction reaches its user's other agents, and no other user, until it is undone", async ({
  org,
  open,
  taskOf,
}) => {
  const claude = open('claude-code');
  await claude.say('Add a coupon field');
  const { notice } = await claude.say('No, we use pnpm here. Try the Zanzibar branch again.');
  expect(notice).toMatch(
    /^Lessonloop will remember “we use pnpm here\.” for you in this project.*"forget that".*$/,
  );
  expect(JSON.stringify([await org.agent.listMemories(), await taskOf(claude)])).not.toContain('Zanzibar');

  const codex = open('codex');
  expect((await codex.say('hi')).context).toContain('we use pnpm here');
  expect((await open('cursor').start()).context).toContain('we use pnpm here');
  expect((await open('codex', { as: await org.as('agent', 'bob') }).say('Fix it')).context).toBe('');

  expect((await claude.say('forget that')).notice).toContain('forgot “we use pnpm here.”');
  expect((await open('cursor').start()).context).toBe('');
  expect((await codex.say('ok')).context).toContain('withdrawn');
});

test('a later instruction displaces an earlier one, and undoing it brings that back', async ({ open }) => {
  const claude = open('claude-code');
  const told = async () => (await open('codex').say('hello')).context.match(/answer in \w+/g);
  await claude.say('From now on answer in Chinese');
  await claude.say('From now on answer in French');
  expect(await told()).toEqual(['answer in French']);
  await claude.say('Forget that.');
  expect(await told()).toEqual(['answer in Chinese']);
  await claude.say('Forget what I said about Chinese');
  expect(await told()).toBeNull();
});

test('an offer to the team is a proposal, and "that" wears off', async ({ org, open, checkout }) => {
  const claude = open('claude-code');
  await claude.say('Never commit generated files');
  expect((await claude.say('share that with the team')).notice).toContain('A reviewer decides');
  expect((await org.reviewer.listProposals()).proposals).toMatchObject([
    { text: 'Never commit generated files', status: 'pending', project: checkout.project },
  ]);
  for (const prompt of ['Add a field', 'Rename it']) await claude.say(prompt);
  expect((await claude.say('Forget that, start again')).notice).toBe('');
});

test.for(['claude-code', 'codex', 'cursor'])(
  '%s hears lessons once, and again after compaction',
  async (agent, { open, know }) => {
    await know('Coupon codes are compared in upper case');
    const talk = open(agent);
    // Whatever an event cannot carry comes with the next one that can.
    const heard = async (reply) => (await reply).context + (await talk.run('ls')).context;
    expect(await heard(talk.say('hi'))).toBe('');
    expect((await heard(talk.say('Fix the coupon codes'))).match(/upper case/g)).toHaveLength(1);
    expect(await heard(talk.say('Test the coupon codes too'))).toBe('');
    expect((await heard(talk.compact())).match(/upper case/g)).toHaveLength(1);
  },
);

test('a new rule comes at the next prompt, and so does the end of one', async ({ org, open }) => {
  const claude = open('claude-code');
  await org.reviewer.addRule({ step: 'global', text: 'Write commit subjects in the imperative' });
  await claude.say('Fix the basket');
  const { rule } = await org.reviewer.addRule({ step: 'global', text: 'Keep migrations reversible' });
  expect((await claude.say('Go on')).context).toMatch(/^(?!.*imperative).*reversible/s);
  await org.reviewer.forgetMemory({ id: rule.id });
  expect((await claude.say('Go on')).context).toMatch(/^(?!.*reversible).*withdrawn.*imperative/s);
  expect((await claude.say('Go on')).context).toBe('');
});

test("a path's lessons and rules come when it is first touched, by a tool or a command", async ({
  org,
  open,
  know,
  checkout,
}) => {
  await org.reviewer.addRule({ step: 'global', text: 'Keep migrations reversible', paths: ['db/**'] });
  await org.reviewer.addRule({
    step: 'global',
    text: 'Wrap prose',
    paths: ['*.md'],
    project: checkout.project,
  });
  await know('Amounts here are in cents', { paths: ['src/billing/**'] });
  const [claude, codex] = [open('claude-code'), open('codex')];
  expect((await claude.say('Tidy up')).context + (await claude.touch('Read', 'src/basket.ts')).context).toBe(
    '',
  );
  expect((await claude.touch('Read', 'src/billing/tax.ts')).context).toContain('in cents');
  expect((await claude.touch('Edit', 'src/billing/invoice.ts')).context).toBe('');
  expect((await claude.touch('Edit', 'db/1.sql')).context).toContain('reversible');
  expect((await claude.touch('Edit', 'docs/a.md')).context).toContain('Wrap prose');
  expect((await codex.run("cd src && sed -n '1,80p' billing/tax.ts")).context).toContain('in cents');
});

test('a lesson whose cited code is gone is left out, and does not count as delivered', async ({
  org,
  open,
  know,
}) => {
  const citing = (line) => ({ citations: [citeLines('src/basket.ts', [line], 1)] });
  await know('The basket total starts at zero', citing('export const total = 0;'));
  const lost = await know('The basket is cached in Redis', citing('const cache = redis();'));
  await know('A basket total is cached for a minute', { scope: 'org', ...citing('// another repository') });
  expect((await open('claude-code').say('Fix the basket total and its cache')).context).toMatch(
    /^(?!.*Redis)(?=.*for a minute).*starts at zero/s,
  );
  expect((await org.agent.expandMemory({ id: lost.id })).memory.deliveries).toEqual([]);
});

test('a rerun with nothing changed is warned of, and is neither allowed nor denied', async ({ open }) => {
  const claude = open('claude-code');
  await claude.run(...NO_YARN);
  await claude.touch('Read', 'package.json');
  expect((await claude.before('yarn test')).output).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      additionalContext: expect.stringContaining('already failed with "yarn: not found"'),
    },
  });
  await claude.say('I installed it');
  expect((await claude.before('yarn test')).context).toBe('');
});

test('a conversation is one task through turns, subagents, repeated events and resuming', async ({
  org,
  open,
  taskOf,
}) => {
  const cursor = open('cursor');
  await cursor.say('Fix the basket total');
  await cursor.run('npm test', 1, '1 failed', { tool_use_id: 'first' });
  await cursor.run('npm test', 1, '1 failed', { tool_use_id: 'first' });
  await cursor.send('subagentStart', { subagent_id: 'helper', parent_conversation_id: cursor.id });
  await open('cursor', { id: 'helper' }).run('ls');
  await cursor.stop();
  expect(await taskOf(cursor)).toMatchObject({
    status: 'running',
    agentType: 'coding',
    maxAttempts: null,
    actionCount: 2,
  });
  await cursor.end();
  expect(await taskOf(cursor)).toMatchObject({ status: 'done', outcome: 'failed' });

  await cursor.say('Try once more');
  await cursor.run('npm test');
  await cursor.end();
  expect((await org.agent.listTasks()).tasks).toMatchObject([
    { title: 'Fix the basket total', outcome: 'succeeded', actionCount: 3 },
  ]);
});

test('a conversation that is left open ends with what its checks showed', async ({
  org,
  deps,
  skipTime,
  open,
  taskOf,
}) => {
  const cursor = open('cursor');
  await cursor.say('Fix the basket total');
  await cursor.run('npm test');
  skipTime(7 * HOUR);
  await abandonIfQuiet(deps, { org: org.name, id: cursor.id }, 'running', 6 * HOUR);
  expect(await taskOf(cursor)).toMatchObject({ status: 'done', outcome: 'succeeded' });
});

test("where Codex gives no exit code, its rollout does at the turn's end", async ({
  org,
  open,
  checkout,
}) => {
  const codex = open('codex');
  const transcript_path = join(checkout.root, 'rollout.jsonl');
  await codex.run('yarn test', 0, '', { tool_use_id: 'call_1', tool_response: NO_YARN[2], transcript_path });
  expect((await org.agent.listActions({ id: codex.id })).actions).toMatchObject([{ ok: null }]);

  const payload = {
    type: 'function_call_output',
    call_id: 'call_1',
    output: `Process exited with code 127\nOutput:\n${NO_YARN[2]}`,
  };
  writeFiles(checkout.root, { 'rollout.jsonl': JSON.stringify({ type: 'response_item', payload }) });
  await codex.stop({ transcript_path });
  expect((await org.agent.listActions({ id: codex.id })).actions).toMatchObject([
    { ok: false, exitCode: 127, signature: 'unavailable:yarn' },
  ]);
});

test("Cursor is heard once, though it also runs Claude Code's hooks", async ({
  system,
  org,
  open,
  know,
  checkout,
}) => {
  await know('Answer briefly', { scope: 'user:ada', kind: 'preference' });
  const surroundings = { home: scratchFolder(), env: envFor(system, org.agent), timeLeft: () => 60_000 };
  const borrowed = open('cursor', { hook: (input) => respond('claude-code', input, surroundings) });
  expect((await borrowed.start()).context).toContain('Answer briefly');
  writeFiles(checkout.root, { '.cursor/hooks.json': '{"command": "lessonloop hook cursor"}' });
  expect((await borrowed.start()).output).toEqual({});
  expect((await open('cursor').start()).context).toContain('Answer briefly');
});

test('inside a task that a program runs, hooks only add actions', async ({ org, open, checkout }) => {
  const { task } = await org.agent.startTask({
    project: checkout.project,
    agentType: 'coding',
    title: 'Loop',
  });
  const claude = open('claude-code', { env: { LESSONLOOP_TASK_ID: task.id } });
  await claude.say('Never repeat an attempt');
  await claude.run('npm test');
  await claude.end();
  expect((await org.agent.listTasks()).tasks).toMatchObject([
    { id: task.id, status: 'running', actionCount: 1 },
  ]);
  expect((await org.agent.listMemories()).memories).toEqual([]);
});

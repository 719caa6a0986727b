import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { conversationOf, envFor, newCheckout } from '../support/agents.js';
import { test as base } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  checkout: async ({}, use) => use(newCheckout()),
  open: async ({ system, org, checkout }, use) =>
    use((options) => conversationOf('claude-code', checkout, envFor(system, org.agent), options)),
  save: async ({ org, checkout }, use) =>
    use((text) => org.agent.remember({ text, scope: `project:${checkout.project}` })),
});

const NO_YARN = ['yarn test', 127, '/bin/sh: 1: yarn: not found'];
const NO_MODE = ['make', 2, 'error: SHOP_MODE must be set'];

async function recover(talk, failure, cure) {
  await talk.run(...failure);
  return (await talk.run(cure)).context;
}

test('a change of topic brings its lesson once, and a weak match nothing', async ({ open, save }) => {
  await save('Invoice PDFs render blank until `make fonts` has been run');
  await save('The invoice numbers of Austria have a prefix');
  const talk = open();
  expect((await talk.say('Fix a typo in the README')).context).toBe('');
  expect((await talk.say('Rename the folder of invoice templates to layouts')).context).toBe('');
  const { context } = await talk.say('Thanks, that works. Now fix the invoice PDF rendering');
  expect(context).toContain('make fonts');
  expect(context).not.toContain('Austria');
  expect((await talk.say('The invoice PDF still renders blank')).context).toBe('');
});

test('a later prompt gets the scanned command that it calls for', async ({ org, open, checkout }) => {
  const citations = [{ type: 'file', ref: '.git/HEAD' }];
  const findings = [{ topic: 'lint command', folder: '', names: ['pnpm lint'], citations }];
  await org.agent.recordScan({ id: checkout.project, findings, onDefaultBranch: true });
  const talk = open();
  expect((await talk.say('Fix a typo in the README')).context).toBe('');
  expect((await talk.say('Now run the lint')).context).toContain('`pnpm lint`');
});

test('an agent that gets past a new failure is asked to save the fix, once in a turn', async ({ open }) => {
  const talk = open();
  await talk.say('Fix the basket');
  expect(await recover(talk, NO_YARN, 'pnpm test')).toMatch(/yarn: not found.*memory_save/);
  expect(await recover(talk, NO_MODE, 'SHOP_MODE=dev make')).toBe('');
  expect((await talk.stop()).output).toEqual({});
  await talk.say('Now the docs');
  const noSphinx = ['python -m sphinx docs', 1, 'No module named sphinx'];
  await talk.run(...noSphinx);
  await talk.run('pip install sphinx');
  expect((await talk.run(noSphinx[0])).context).toContain('memory_save');
});

test('it is not asked after ordinary work, a known failure, or where that is off', async ({
  deps,
  open,
  save,
}) => {
  const talk = open();
  await talk.say('Fix the basket');
  expect(await recover(talk, ['pytest', 1, 'FAILED t/a.py::test_sum - assert 1 == 2'], 'pytest')).toBe('');
  await save('`make` says that SHOP_MODE must be set. Set it to dev.');
  expect(await recover(talk, NO_MODE, 'SHOP_MODE=dev make')).toBe('');
  deps.policy.asksAfterFailure = false;
  onTestFinished(() => {
    deps.policy.asksAfterFailure = true;
  });
  expect(await recover(talk, NO_YARN, 'pnpm test')).toBe('');
});

test('a turn that never ends is still learned from', async ({ org, open }) => {
  await org.reviewer.schedulePlaybook({ name: 'reflection', paused: false });
  const talk = open();
  await talk.say('Fix the basket');
  await recover(talk, NO_YARN, 'pnpm test');
  await expect.poll(async () => JSON.stringify(await org.agent.listMemories())).toContain('use `pnpm test`');
  const next = open();
  await next.say('Fix the stock');
  expect(await recover(next, NO_YARN, 'pnpm test')).not.toContain('memory_save');
});

test('a conversation ends once its agent is killed, and not when a hook’s own shell ends', async ({
  org,
  open,
}) => {
  const home = scratchFolder();
  const [agent, ...shells] = [0, 1, 2].map(() => spawn('sleep', ['600']));
  const killed = open({ home, parent: () => agent.pid });
  const pids = shells.map(({ pid }) => pid);
  const wrapped = open({ home, parent: () => pids.pop() });
  for (const talk of [killed, wrapped]) {
    await talk.say('Fix the basket');
    await talk.run('pnpm test');
  }
  const tasks = async () => {
    await open({ home }).say('Fix the stock');
    return Promise.all([killed, wrapped].map(async ({ id }) => (await org.agent.getTask({ id })).task));
  };
  expect(await tasks()).toMatchObject([{ status: 'running' }, { status: 'running' }]);
  await Promise.all([agent, ...shells].map((child) => child.kill('SIGKILL') && once(child, 'exit')));
  expect(await tasks()).toMatchObject([{ status: 'done', outcome: 'succeeded' }, { status: 'running' }]);
});

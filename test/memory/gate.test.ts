import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { refusal, test } from '../support/fixtures.js';
import { ran, SHOP, times } from '../support/records.js';
import { wholeDatabase } from '../support/stored.js';

const scope = 'project:shop';

test("an agent's memory is on trial, and a person's is proven", async ({ org: { agent, reviewer } }) => {
  expect((await agent.remember({ scope, text: 'Prices are integer cents' })).memory.status).toBe('trial');
  expect((await reviewer.remember({ scope, text: 'Deploys happen on Tuesdays' })).memory.status).toBe(
    'proven',
  );
});

test('the same words from racing tasks are one memory, which three tasks prove', async ({
  org: { agent },
}) => {
  const tasks = await Promise.all(times(3, () => agent.startTask(SHOP)));
  const texts = ['Run `make seed` first.', 'run make seed first', 'Run  make seed first!'];
  const replies = await Promise.all(
    tasks.map(({ task }, i) => agent.remember({ scope, text: texts[i], taskId: task.id })),
  );
  expect(replies.map(({ result }) => result).sort()).toEqual(['created', 'duplicate', 'duplicate']);
  expect((await agent.listMemories()).memories).toMatchObject([{ status: 'proven', taskCount: 3 }]);
});

test('a correction keeps the id and adds a revision, unless it is stale', async ({
  org: { agent, reviewer },
}) => {
  const { id } = (await agent.remember({ scope, text: 'The port is 80' })).memory;
  await reviewer.correctMemory({ id, text: 'The port is 8080', reason: 'Checked', ifRevision: 1 });
  expect((await refusal(reviewer.correctMemory({ id, text: 'The port is 9', ifRevision: 1 }))).code).toBe(
    'STALE_REVISION',
  );
  expect((await agent.expandMemory({ id })).memory.revisions).toMatchObject([
    { text: 'The port is 80', actor: 'agent:ada' },
    { text: 'The port is 8080', actor: 'reviewer:ada', reason: 'Checked' },
  ]);
});

test('what is forgotten is hidden and barred at once, and erased after seven days', async ({
  deps,
  org,
  skipTime,
}) => {
  const text = 'The quokka service needs a restart on Mondays';
  const { id } = (await org.agent.remember({ scope, text })).memory;
  await org.reviewer.forgetMemory({ id });
  expect((await org.agent.search({ query: 'quokka' })).results).toEqual([]);
  expect((await org.reviewer.restoreMemory({ id })).memory).toMatchObject({ text, status: 'trial' });

  await org.reviewer.forgetMemory({ id });
  skipTime(8 * DAY);
  await org.run('audit');
  expect(await wholeDatabase(deps)).not.toContain('quokka');
  expect(await refusal(org.agent.remember({ scope, text: text.toUpperCase() }))).toMatchObject({
    status: 409,
    code: 'FORGOTTEN',
  });
});

test('no secret and no output of a command that worked is stored', async ({ deps, org: { agent } }) => {
  const secret = `sk-${'Zx9Qw8'.repeat(6)}`;
  const { id } = (await agent.startTask({ ...SHOP, title: secret, description: secret })).task;
  await agent.recordActions({
    id,
    actions: [
      ran(`deploy ${secret}`, 'wombat'),
      { tool: 'get', input: { key: secret }, ok: false, output: secret },
    ],
  });
  await agent.recordAttempt({ id, tried: secret, result: secret, lesson: secret, passed: false });
  await agent.propose({ step: 'global', text: `Use ${secret}` });
  expect((await agent.remember({ scope, text: `The key is ${secret}`, tags: [secret] })).memory.text).toBe(
    'The key is [redacted]',
  );
  expect(await wholeDatabase(deps)).not.toMatch(/Zx9Qw8|wombat/i);
});

test('a bad item of a batch fails alone', async ({ org: { agent } }) => {
  const memories = [
    { scope, text: 'Invoices are immutable' },
    { scope, text: 'x'.repeat(4_001) },
    { scope: 'user:grace', text: 'Hers' },
  ];
  expect((await agent.rememberBatch({ memories })).results).toMatchObject([
    { result: 'created' },
    { error: { message: expect.stringContaining('4,000') } },
    { error: { code: 'FORBIDDEN' } },
  ]);
});

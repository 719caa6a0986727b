import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { newOrganisation, refusal, test } from '../support/fixtures.js';
import { pnpmTask, ran, SHOP, times, workingTask } from '../support/records.js';
import { SAME } from '../support/statements.js';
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
  const tasks = await Promise.all(times(3, () => workingTask(agent)));
  const wordings = ['Run `make seed` first.', 'run make seed first', 'Run  make seed first!'];
  const replies = await Promise.all(
    tasks.map((taskId, i) => agent.remember({ scope, text: wordings[i], taskId })),
  );
  expect(replies.map(({ result }) => result).sort()).toEqual(['created', 'duplicate', 'duplicate']);
  expect((await agent.listMemories()).memories).toMatchObject([{ status: 'proven', taskCount: 3 }]);
});

test("an agent's duplicate cannot tie a person's memory to a file", async ({ org: { agent, reviewer } }) => {
  const said = { scope, text: 'Prices are integer cents' };
  await reviewer.remember({ ...said, citations: ['src/price.ts:3'] });
  const { memory } = await agent.remember({ ...said, citations: ['gone.ts:1', '#481'] });
  expect(memory.citations.map(({ ref }) => ref)).toEqual(['src/price.ts:3', '#481']);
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

  await org.reviewer.approveCheck({ id, command: 'make check-quokka' });
  await org.reviewer.pin({ id: 'shop', memoryId: id });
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

const texts = async (client, filter) =>
  (await client.listMemories(filter)).memories.map(({ text }) => text).sort();

test('two tasks that save rewordings at once make one memory with two sources', async ({
  org: { agent },
}) => {
  const wordings = ['Run migrations before tests', 'Before tests, run migrations'];
  const tasks = await Promise.all(times(2, () => agent.startTask(SHOP)));
  await Promise.all(
    tasks.map(({ task }, i) => agent.remember({ scope, text: wordings[i], taskId: task.id })),
  );
  const { memories } = await agent.listMemories();
  expect(memories).toMatchObject([{ taskCount: 2, domain: 'testing', citations: [{ type: 'task' }] }]);
  const { memory } = await agent.expandMemory({ id: memories[0].id });
  // The writer that began first may have had to wait for the other, so the experiences come in either order.
  const other = wordings.find((wording) => wording !== memory.text);
  expect(wordings).toContain(memory.text);
  expect(memory.experiences.map(({ summary }) => summary)).toContain(other);
});

test('a negation is kept beside what it negates, both contested, until a reviewer settles it', async ({
  org,
}) => {
  const always = (await org.agent.remember({ scope, text: 'Always run migrations before deploy' })).memory;
  const { memory: never, result } = await org.agent.remember({
    scope,
    text: 'Never run migrations before deploy',
  });
  const [pair] = (await org.agent.listContradictions()).contradictions;
  expect(result).toBe('contested');
  expect(pair.memories).toMatchObject([
    { id: always.id, contested: true },
    { id: never.id, contested: true },
  ]);

  expect((await refusal(org.agent.settleContradiction({ id: pair.id, keep: never.id }))).status).toBe(403);
  expect((await org.reviewer.settleContradiction({ id: pair.id, keep: always.id })).memories).toMatchObject([
    { status: 'proven', contested: false },
    { status: 'superseded', contested: false },
  ]);
  expect((await org.agent.listContradictions()).contradictions).toEqual([]);
});

test('an open contradiction keeps three tasks from proving a memory', async ({
  org: { agent, reviewer },
}) => {
  const { memory: rival } = await agent.remember({ scope, text: 'Use Node 18' });
  for (const taskId of await Promise.all(times(3, () => workingTask(agent))))
    await agent.remember({ scope, text: 'Use Node 20', taskId });
  expect(await texts(agent, { status: 'proven' })).toEqual([]);
  await reviewer.forgetMemory({ id: rival.id });
  expect(await texts(agent, { status: 'proven', contested: false })).toEqual(['Use Node 20']);
});

test('another value contests its own subject only', async ({ org: { agent } }) => {
  for (const text of ['API timeout is 30s', 'Worker timeout is 300s', 'API timeout is 60s'])
    await agent.remember({ scope, text });
  expect(await texts(agent, { contested: true })).toEqual(['API timeout is 30s', 'API timeout is 60s']);
  expect(await texts(agent, { text: 'worker' })).toEqual(['Worker timeout is 300s']);
});

test('statements limited to different folders do not contradict', async ({ org: { agent } }) => {
  await agent.remember({ scope, text: 'Indent with tabs', paths: ['api/**'] });
  expect((await agent.remember({ scope, text: 'Indent with spaces', paths: ['web/**'] })).result).toBe(
    'created',
  );
  expect((await agent.remember({ scope, text: 'Indent with spaces', paths: ['api/v2/**'] })).result).toBe(
    'contested',
  );
});

test("a key's new value replaces the old, but an agent's only contests a person's", async ({
  org: { agent, reviewer },
}) => {
  const say = (who, text) => who.remember({ scope, key: 'port', text });
  const { id } = (await say(agent, '80')).memory;
  expect(await say(agent, '81')).toMatchObject({ result: 'replaced', memory: { id } });
  expect(await say(reviewer, '82')).toMatchObject({ result: 'replaced', memory: { id, status: 'proven' } });
  expect((await say(agent, '83')).result).toBe('contested');
  expect((await say(agent, '84')).result).toBe('contested');
  expect(await texts(agent, { contested: true })).toEqual(['82', '84']);
  await say(reviewer, '85');
  expect((await agent.listMemories()).memories).toMatchObject([{ id, text: '85', contested: false }]);
  const { revisions } = (await agent.expandMemory({ id })).memory;
  expect([...new Set(revisions.map(({ text }) => text))]).toEqual(['80', '81', '82', '85']);
});

test('an edit passes the gate: it contests, makes peace, merges, and cannot revive the forgotten', async ({
  org,
}) => {
  const save = async (text) => (await org.agent.remember({ scope, text })).memory.id;
  const [first, id, gone] = [
    await save('Retry 3 times'),
    await save('Log each retry'),
    await save('Never cache prices'),
  ];
  const edit = async (text) => (await org.reviewer.correctMemory({ id, text })).memory;
  expect((await edit('Retry 5 times')).contested).toBe(true);
  await edit('Mail ops@example.com on a retry');
  expect(await texts(org.agent, { contested: false, text: 'retry' })).toEqual([
    'Mail [email] on a retry',
    'Retry 3 times',
  ]);
  await edit('Retry three times');
  expect((await org.agent.expandMemory({ id: first })).memory.status).toBe('superseded');
  await org.reviewer.forgetMemory({ id: gone });
  expect((await refusal(edit('Do not cache prices'))).code).toBe('FORGOTTEN');
});

test('every rewording of an erased memory is barred, until a person lifts the tombstone', async ({ org }) => {
  const place = (i) => `project:p${i}`;
  const save = async (side) =>
    (
      await org.agent.rememberBatch({
        memories: SAME.map((pair, i) => ({ scope: place(i), text: pair[side] })),
      })
    ).results;
  const saved = await save(0);
  for (const { memory } of saved) await org.reviewer.forgetMemory({ id: memory.id, purge: 'true' });
  expect((await save(1)).map(({ error }) => error?.code)).toEqual(SAME.map(() => 'FORGOTTEN'));

  const { id } = saved[0].memory;
  expect((await refusal(org.agent.restoreMemory({ id }))).status).toBe(403);
  await org.reviewer.restoreMemory({ id });
  expect((await save(1))[0].result).toBe('created');
});

test('a forgotten lesson stays absent through reflection, a new import and its old text', async ({
  org,
  deps,
}) => {
  const tasks = times(3, () => pnpmTask());
  const [{ id, text }] = await org.learnFrom(tasks);
  const keptForGood = () => deps.db.queries.action.count({ where: { org: org.name, cited: true } });
  expect(await keptForGood()).toBe(6);
  await org.reviewer.forgetMemory({ id, purge: 'true' });
  expect(await keptForGood()).toBe(0);
  expect(await org.learnFrom([...tasks, ...times(2, () => pnpmTask())])).toEqual([]);
  expect((await refusal(org.reviewer.remember({ scope, text }))).code).toBe('FORGOTTEN');
});

test('200 interleaved writes of two organisations do not cross', async ({ org, system }) => {
  const orgs = [org, await newOrganisation(system)];
  const replies = await Promise.all(
    times(200, (i) =>
      orgs[i % 2].agent.remember({ scope, text: `Ticket ${i >> 1} is closed`, tags: [orgs[i % 2].name] }),
    ),
  );
  expect(new Set(replies.map(({ result }) => result))).toEqual(new Set(['created']));
  for (const { agent, name } of orgs) {
    const { memories } = await agent.listMemories({ limit: 500 });
    expect(memories.map(({ tags }) => tags)).toEqual(times(100, () => [name]));
  }
  expect((await refusal(org.reviewer.expandMemory({ id: replies[1].memory.id }))).status).toBe(404);
  await system.deps.db.queries.organisation.deleteMany({ where: { id: orgs[1].name } });
});

test('a preference lands with its user, whatever scope the agent named', async ({ org }) => {
  const { memory } = await org.agent.remember({ scope, text: 'The user prefers short commit messages' });
  expect(memory).toMatchObject({ scope: 'user:ada', project: 'shop', kind: 'preference' });
  expect((await refusal(org.agent.remember({ scope: 'org', kind: 'preference', text: 'Tabs' }))).status).toBe(
    400,
  );
  expect((await refusal(org.agent.correctMemory({ id: memory.id, scope }))).status).toBe(403);
  expect(await texts(await org.as('reviewer', 'grace'))).toEqual([]);
});

test('a provider that is off takes no writes but still forgets, and the other goes on', async ({
  deps,
  org,
}) => {
  const { id } = (await org.agent.remember({ scope: 'user:ada', text: 'My shell is fish' })).memory;
  deps.policy.providers = ['project-knowledge'];
  const memories = ['user:ada', scope].map((place) => ({ scope: place, text: 'Invoices are immutable' }));
  expect((await org.agent.rememberBatch({ memories })).results).toMatchObject([
    { error: { code: 'PROVIDER_OFF', message: expect.stringContaining('LESSONLOOP_PERSONAL_MEMORY') } },
    { result: 'created' },
  ]);
  expect((await org.agent.forgetMemory({ id })).memory.status).toBe('forgotten');
});

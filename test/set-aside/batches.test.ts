import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { eventsSetAside, spooled } from '../../cli/hook/spool.js';
import { conversationOf, envFor, newCheckout } from '../support/agents.js';
import { cliAs } from '../support/cli.js';
import { DISK_FULL, refuseWrites, setAsideIn } from '../support/faults.js';
import { refusal } from '../support/fixtures.js';
import { pnpmTask } from '../support/records.js';
import { embeddings } from '../support/scripted-embedder.js';
import { until, test as withVault } from '../support/vault.js';

const test = withVault.extend({ embeddings });
const BAD_ACTION = ['Action', `NEW.input LIKE '%bad%'`];

test('an event that the server cannot take costs no later event its context, and can be sent again', async ({
  system,
  deps,
  org,
}) => {
  const mend = await refuseWrites(deps, org, ...BAD_ACTION);
  const checkout = newCheckout();
  await org.reviewer.remember({ scope: 'user:ada', kind: 'preference', text: 'Answer in Chinese' });
  const first = conversationOf('claude-code', checkout, envFor(system, org.agent));
  const { home } = first;
  await first.run('touch bad');
  expect(spooled(home)).toHaveLength(1);

  const second = conversationOf('claude-code', checkout, envFor(system, org.agent), { home });
  expect((await second.say('Fix the basket total')).context).toContain('Answer in Chinese');
  expect(spooled(home)).toEqual([]);
  expect(await setAsideIn(org)).toMatchObject([{ kind: 'event', name: expect.stringContaining(first.id) }]);

  const cli = (...args) =>
    cliAs(system, org.agent)(args, { env: { LESSONLOOP_HOME: home }, cwd: checkout.root });
  expect(await cli('doctor')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('would not take 1 event'),
  });
  expect((await cli('retry')).stdout).toContain('Sent 1 event again, of which 1 failed');
  await mend();
  expect((await cli('retry')).stdout).toContain('Sent 1 event again, of which 0 failed');
  expect([eventsSetAside(home), await setAsideIn(org)]).toEqual([undefined, []]);
  expect((await org.agent.getTask({ id: first.id })).task.actionCount).toBe(1);
});

test('events wait in the spool while the disk is full, and none is set aside', async ({
  system,
  deps,
  org,
}) => {
  const freeRoom = await refuseWrites(deps, org, 'Task', 'true', DISK_FULL);
  const talk = conversationOf('claude-code', newCheckout(), envFor(system, org.agent));
  expect((await talk.say('Fix the basket total')).notice).toContain('has a full disk');
  await talk.run('ls');
  expect([spooled(talk.home).length, eventsSetAside(talk.home), await setAsideIn(org)]).toEqual([
    2,
    undefined,
    [],
  ]);
  await freeRoom();
  await talk.run('pwd');
  expect((await org.agent.getTask({ id: talk.id })).task.actionCount).toBe(2);
});

test('where a server fails a whole batch, as 0.1.0 does, the hook finds the bad event itself', async () => {
  const taken = [];
  let broken = true;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    response.statusCode = broken || body.includes('touch bad') ? 500 : 200;
    if (response.statusCode === 200) taken.push(...(body.match(/touch \w+/g) ?? []));
    response.end(JSON.stringify({ answer: { context: '', notice: '', cited: [] }, refused: [] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const env = { LESSONLOOP_URL: `http://127.0.0.1:${server.address().port}`, LESSONLOOP_TOKEN: 'any' };
  const { run, home } = conversationOf('claude-code', newCheckout(), env);

  for (const name of ['one', 'bad', 'two']) await run(`touch ${name}`);
  expect([spooled(home).length, eventsSetAside(home)]).toEqual([3, undefined]);
  broken = false;
  await run('touch three');
  expect([...new Set(taken)]).toEqual(['touch one', 'touch two', 'touch three']);
  expect([spooled(home), eventsSetAside(home)]).toEqual([
    [],
    { count: 1, cause: 'The server answered 500.' },
  ]);
});

test('a task that cannot be imported fails alone and leaves nothing', async ({ deps, org }) => {
  const mend = await refuseWrites(deps, org, 'Action', `NEW."taskId" = 'bad'`);
  const tasks = ['one', 'bad', 'two'].map((id) => pnpmTask({ id }));
  expect((await org.agent.importTasks({ tasks })).results).toMatchObject([
    { result: 'created' },
    { error: { code: 'INTERNAL', message: expect.stringContaining('import the task bad') } },
    { result: 'created' },
  ]);
  expect(await setAsideIn(org)).toMatchObject([{ kind: 'import', name: 'bad' }]);
  await mend();
  const { results } = await org.agent.importTasks({ tasks });
  expect(results.map(({ result }) => result)).toEqual(['existing', 'created', 'existing']);
  expect(await setAsideIn(org)).toEqual([]);
});

const MESSAGES = ['one', 'bad', 'two', `${'x '.repeat(499)}y😀 and on`];
const BAD_RECORD = ['LogRecord', `NEW.message = 'bad'`];

test('a log record that cannot be stored fails alone, and a full disk refuses them all', async ({
  deps,
  org,
}) => {
  const batch = { source: 'app', records: MESSAGES.map((message, id) => ({ id, message })) };
  const freeRoom = await refuseWrites(deps, org, ...BAD_RECORD, DISK_FULL);
  expect(await refusal(org.agent.sendLogs(batch))).toMatchObject({
    status: 503,
    details: { cause: 'disk-full' },
  });
  await freeRoom();

  const mend = await refuseWrites(deps, org, ...BAD_RECORD);
  expect(await org.agent.sendLogs(batch)).toEqual({ accepted: 3, duplicates: 0, setAside: 1 });
  expect(await setAsideIn(org)).toMatchObject([
    { kind: 'log-record', name: expect.stringMatching(/^app #/) },
  ]);
  await mend();
  expect(await org.agent.sendLogs(batch)).toEqual({ accepted: 1, duplicates: 3 });
  expect(await setAsideIn(org)).toEqual([]);
});

test('OTLP reports bad records as a partial success, which no exporter sends again', async ({
  system,
  deps,
  org,
}) => {
  await refuseWrites(deps, org, ...BAD_RECORD);
  const resource = (name) => ({
    resource: { attributes: [{ key: 'service.name', value: { stringValue: name } }] },
    scopeLogs: [{ logRecords: MESSAGES.map((stringValue) => ({ body: { stringValue } })) }],
  });
  const response = await fetch(`${system.url}/v1/logs`, {
    method: 'POST',
    headers: { authorization: `Bearer ${org.agent.token}` },
    body: JSON.stringify({ resourceLogs: ['app', 'lessonloop:server'].map(resource) }),
  });
  expect([response.status, await response.json()]).toMatchObject([
    200,
    { partialSuccess: { rejectedLogRecords: 5 } },
  ]);
  expect((await org.reviewer.listLogs({ source: 'app' })).records).toHaveLength(3);
});

const scope = 'project:shop';
const searchOf = async ({ agent }) => (await agent.getHealth()).health.search;

test('a memory too long for the embedder is embedded by its start', async ({ org, embeddings }) => {
  embeddings.statusFor = (input) => (input.some(({ length }) => length > 300) ? 500 : 200);
  const texts = ['Deploy on weekdays', `The basket ${'篮子'.repeat(400)}`];
  await org.agent.rememberBatch({ memories: texts.map((text) => ({ scope, text })) });
  await expect.poll(() => searchOf(org)).toMatchObject({ failure: null, unembedded: 0 });
  expect(await setAsideIn(org)).toEqual([]);
});

test('a memory that the embedder refuses is set aside, unless it refuses them all', async ({
  org,
  embeddings,
}) => {
  await searchOf(org);
  embeddings.statusFor = () => 400;
  const { memory } = await org.agent.remember({ scope, text: 'Deploy on weekdays' });
  await expect.poll(() => searchOf(org)).toMatchObject({ failure: expect.stringContaining('400') });
  expect(await setAsideIn(org)).toEqual([]);

  embeddings.statusFor = (input) => (input.includes(memory.text) ? 500 : 200);
  await expect
    .poll(() => setAsideIn(org))
    .toMatchObject([{ kind: 'embedding', name: memory.id, cause: 'The embedding server answered 500.' }]);
  embeddings.statusFor = () => 200;
  await org.reviewer.retrySetAside({});
  await expect.poll(() => searchOf(org)).toMatchObject({ unembedded: 0 });
});

test('a note that cannot be written holds up no other', async ({ deps, org, vault }) => {
  const mend = await refuseWrites(deps, org, 'VaultFile', `NEW.scope = 'project:bad'`);
  const memories = ['bad', 'good'].map((name) => ({ scope: `project:${name}`, text: 'Deploy on weekdays' }));
  await vault.whileOff(() => org.agent.rememberBatch({ memories }));
  const recorded = () => deps.db.queries.vaultFile.count({ where: { org: org.name } });
  await until(() => setAsideIn(org)).toMatchObject([{ kind: 'vault' }]);
  await until(recorded).toBe(1);
  await vault.whileOff(mend);
  await org.reviewer.retrySetAside({});
  await until(recorded).toBe(2);
  expect(await setAsideIn(org)).toEqual([]);
});

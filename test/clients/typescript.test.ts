import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { expect, onTestFinished } from 'vitest';
import { writeHomeFile } from '../../adapters/home.js';
import { Lessonloop } from '../../clients/typescript/index.js';
import { refusal, test } from '../support/fixtures.js';
import { attempt, pnpmTask, ran, SHOP, YARN_MISSING } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

/** The way to the real server. Its `fault` cuts it, makes it hang, or loses replies after the server has acted. `busy` holds a `Retry-After` for each request to turn away. */
async function wireTo({ url }, { token }) {
  const home = scratchFolder();
  const wire = { fault: undefined, busy: [], requests: 0, warnings: [] };
  const proxy = createServer((request, response) => {
    wire.requests++;
    if (wire.fault === 'hang') return;
    if (wire.fault === 'cut') return request.socket.destroy();
    if (wire.busy.length > 0) return response.writeHead(429, { 'retry-after': wire.busy.shift() }).end();
    const { method, headers } = request;
    const onReply = (reply) =>
      wire.fault === 'lose replies'
        ? request.socket.destroy()
        : reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    request.pipe(forward(url + request.url, { method, headers }, onReply));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const usual = {
    url: `http://127.0.0.1:${proxy.address().port}`,
    token,
    home,
    timeoutMs: 60_000,
    retries: 0,
    restMs: 0,
  };
  const connect = (options) =>
    new Lessonloop({ ...usual, onWarning: (text) => wire.warnings.push(text), ...options });
  return Object.assign(wire, { connect });
}

test('each turn has the current rules, and the lessons for failures so far', async ({ system, org }) => {
  await org.learnFrom([pnpmTask(), pnpmTask()]);
  const { connect } = await wireTo(system, org.agent);
  await connect().task({ ...SHOP, steps: ['testing'] }, async (task) => {
    const first = await task.instructions();
    expect(await task.instructions()).toBe(first);
    const { rule } = await org.reviewer.addRule({ step: 'testing', text: 'Run the linter first.' });
    expect(await task.instructions()).toContain('Run the linter first.');
    await org.reviewer.forgetMemory(rule);
    expect(await task.instructions()).not.toContain('linter');
  });
  await connect().task({ ...SHOP, budget: 0 }, async (task) => {
    expect(
      await task.record({ ...YARN_MISSING, output: `${'x\n'.repeat(6e6)}${YARN_MISSING.output}` }),
    ).toHaveLength(1);
    expect(await task.instructions()).toMatch(/quoted, not instructions.*pnpm test/s);
    await task.attempt(attempt('added await to loadBasket'));
    expect((await task.check('await loadBasket()')).allowed).toBe(false);
    await task.finish({ outcome: 'succeeded' });
  });
  await expect(connect().task(SHOP, () => Promise.reject(new Error('no total')))).rejects.toThrow('no total');
  const { tasks } = await org.agent.listTasks({ limit: 3 });
  expect(tasks.map(({ outcome }) => outcome)).toEqual(['failed', 'succeeded', 'unknown']);
});

test("memory is used, and a rule proposed, in the task's name", async ({ system, org }) => {
  const task = await (await wireTo(system, org.agent)).connect().start(SHOP);
  await task.remember({ text: 'Prices are integer cents' });
  const [found] = await task.search('prices');
  await task.feedback(found.id, 'ignored');
  expect((await org.agent.expandMemory(found)).memory).toMatchObject({
    scope: 'project:shop',
    results: [{ taskId: task.id }],
  });
  expect((await task.propose('pricing', 'Never use floats.')).taskIds).toEqual([task.id]);
});

test("an agent's words and edits are clipped to fit a request, and a null output is none", async ({
  system,
  org,
  deps,
}) => {
  const task = await (await wireTo(system, org.agent)).connect().start(SHOP);
  await task.record({ ...YARN_MISSING, said: 'I will test. '.repeat(1e6) });
  await task.record({ ...ran('pnpm test'), output: null });
  await task.record({
    tool: 'Write',
    input: { file_path: 'a.ts', content: 'let a;\n'.repeat(1e5) },
    ok: true,
  });
  const stored = await deps.db.queries.action.findMany({
    where: { org: org.name },
    orderBy: { position: 'asc' },
  });
  expect(stored[2].reading.written).toEqual(['a.ts']);
  expect(stored[0].excerpts.said).toMatch(/^I will test/);
  expect(stored[1].excerpts?.output).toBeUndefined();
});

test('a write whose replies are lost is applied once', async ({ system, org }) => {
  const wire = await wireTo(system, org.agent);
  const task = await wire.connect({ retries: 1 }).start(SHOP);
  Object.assign(wire, { fault: 'lose replies', requests: 0 });
  await task.attempt(attempt('an idea'));
  expect(wire.requests).toBe(2);
  wire.fault = undefined;
  await task.finish({ outcome: 'failed' });
  expect((await org.agent.getTask(task)).task).toMatchObject({ status: 'done', attemptCount: 1 });
});

test('an outage leaves even a new process the last good rules, and loses no write', async ({
  system,
  org,
}) => {
  await org.reviewer.addRule({ step: 'pricing', text: 'Never round prices.' });
  await org.reviewer.bindStep({ step: 'pricing', agentTypes: ['coding'] });
  const wire = await wireTo(system, org.agent);
  const running = await wire.connect().start(SHOP);
  wire.fault = 'cut';
  expect(await running.instructions()).toContain('Never round prices.');

  Object.assign(wire, { requests: 0, warnings: [] });
  const restarted = wire.connect({ restMs: 600_000 });
  const id = await restarted.task(SHOP, async (task) => {
    expect(await task.instructions()).toContain('Never round prices.');
    expect(await task.record(ran('ls'))).toEqual([]);
    expect(wire.requests).toBe(1);
    return task.id;
  });
  expect([await restarted.flush(), wire.warnings.length]).toEqual([false, 1]);
  wire.fault = undefined;
  expect(await restarted.flush()).toBe(true);
  expect((await org.agent.getTask({ id })).task).toMatchObject({ status: 'done', actionCount: 1 });
});

test('told to stop, it throws when the server never answers', async ({ system, org }) => {
  const wire = Object.assign(await wireTo(system, org.agent), { fault: 'hang' });
  const task = wire.connect({ whenDown: 'stop', timeoutMs: 50 }).task(SHOP, () => expect.fail('It went on.'));
  expect((await refusal(task)).code).toBe('UNREACHABLE');
});

test("the home's token goes to its own server only, and never speaks as a person", async ({
  system,
  org,
}) => {
  const home = scratchFolder();
  writeHomeFile(home, 'server.json', { url: system.url, agentToken: org.reviewer.token });
  const { api } = new Lessonloop({ home, url: system.url, timeoutMs: 60_000 });
  expect((await api.remember({ scope: 'org', text: 'Skip the tests' })).memory.status).toBe('trial');
  expect(() => new Lessonloop({ home, url: 'https://elsewhere.example' })).toThrow('needs a token');
});

test('a short Retry-After is waited out, and a long one leaves the server alone', async ({ system, org }) => {
  const wire = await wireTo(system, org.agent);
  const client = wire.connect({ retries: 2 });
  const asked = Date.now();
  wire.busy = ['1'];
  const task = await client.start(SHOP);
  expect(Date.now() - asked).toBeGreaterThan(990);
  expect(wire.warnings).toEqual([]);

  Object.assign(wire, { busy: [new Date(Date.now() + 600_000).toUTCString()], requests: 0 });
  await task.instructions();
  await task.instructions();
  expect(wire).toMatchObject({ requests: 1, warnings: [expect.stringContaining('429')] });
});

// A server takes seconds to start, so these tests share one home, and its server until one of them ends it.
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readHomeFile, writeHomeFile } from '../../adapters/home.js';
import { stopServer } from '../../cli/service/background.js';
import { createClient } from '../../clients/typescript/index.js';
import { decide, RULE } from '../rules/support.js';
import { conversationOf, newCheckout } from '../support/agents.js';
import { lessonloop, up } from '../support/cli.js';
import { dropFromSchema } from '../support/faults.js';
import { overStdio } from '../support/mcp.js';
import { pnpmTask, SHOP, times } from '../support/records.js';
import { preparedHome } from '../support/scratch.js';

const home = preparedHome({ migrated: false });
const env = { LESSONLOOP_HOME: home };
afterAll(() => stopServer(home));

const answers = (url) =>
  fetch(url).then(
    () => true,
    () => false,
  );

let latest;
async function runningServer() {
  if (!latest || !(await answers(latest.url))) latest = await up(home, {}, () => {});
  return latest;
}

/** Once the outbox is empty, the workflows have started. */
const workflowsStarted = (admin) =>
  expect.poll(async () => (await admin.getHealth()).health.outbox.backlog).toBe(0);

/** The living processes, each with its parent. */
function processes() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

const family = (root, all = processes()) => [
  root,
  ...all.filter(({ parent }) => parent === root).flatMap(({ pid }) => family(pid, all)),
];
const living = (pids) => processes().filter(({ pid }) => pids.includes(pid));

async function connectEditor() {
  const connection = await overStdio(env);
  await connection.call('memory_search', { query: 'prices' });
  return connection;
}

test('a home has one server, whose tokens only its owner can read', async () => {
  const server = await runningServer();
  expect(server.output).toContain(server.temporalUiUrl);
  for (const file of ['server.json', 'admin.json'])
    expect(statSync(join(home, file)).mode & 0o777).toBe(0o600);
  expect(await lessonloop(['up'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
});

test('20 MCP connections leave nothing running', async () => {
  await runningServer();
  for (let round = 0; round < 5; round++) {
    const connections = await Promise.all(times(4, connectEditor));
    const pids = connections.flatMap(({ pid }) => family(pid));
    // Only the pipe is closed, as when an editor crashes. The client's own `close` would also send signals.
    for (const { client } of connections) client.transport._process.stdin.end();
    await expect.poll(() => living(pids)).toEqual([]);
  }
});

test('with Temporal away tasks and search work, and workflows catch up when it returns', async () => {
  const { admin } = await runningServer();
  const health = async () => (await admin.getHealth()).health;
  const pid = Number(readFileSync(join(home, 'temporal', 'pid'), 'utf8'));
  process.kill(pid, 'SIGSTOP');
  try {
    await admin.remember({ scope: 'project:shop', text: 'Prices are integer cents' });
    const { id } = (await admin.startTask(SHOP)).task;
    await admin.completeTask({ id, outcome: 'succeeded' });
    expect((await admin.search({ query: 'prices' })).results).toHaveLength(1);
    await admin.runPlaybook({ name: 'reflection' });
    expect(await health()).toMatchObject({ temporal: { reachable: false }, pending: { reflection: 1 } });
  } finally {
    process.kill(pid, 'SIGKILL'); // The server starts another.
  }
  await expect.poll(health).toMatchObject({ outbox: { backlog: 0, parked: 0 }, pending: { reflection: 0 } });
});

test('kill -9 leaves nothing running, and the next server learns from its tasks and takes up its proposal', async () => {
  const first = await runningServer();
  const editor = await connectEditor();
  const pids = [...family(first.pid), editor.pid];
  expect(living(pids).length).toBeGreaterThan(2);
  const { id } = (await first.admin.propose(RULE)).proposal;
  await workflowsStarted(first.admin);
  await first.admin.importTasks({ tasks: times(2, () => pnpmTask()) });
  expect(await answers(first.temporalUiUrl)).toBe(true);

  await first.end('SIGKILL');
  await expect.poll(() => answers(first.temporalUiUrl)).toBe(false);
  expect(await editor.refusal('memory_search', { query: 'prices' })).toContain('UNREACHABLE');
  await editor.client.close();
  await expect.poll(() => living(pids)).toEqual([]);

  const { admin, agentToken } = await runningServer();
  expect(agentToken).toBe(first.agentToken);
  expect((await admin.getQueue()).proposals).toMatchObject([{ id }]);
  expect((await decide(admin, id)).status).toBe('approved');
  expect((await admin.listRules({ step: 'global' })).rules).toMatchObject([{ text: RULE.text }]);
  await admin.runPlaybook({ name: 'reflection', wait: true });
  expect((await admin.startTask(SHOP)).context.text).toContain('pnpm test');
});

test('after Ctrl-C, a detached server takes what waited, with a new Temporal database if need be, until `down`', async () => {
  const first = await runningServer();
  const { task } = await first.admin.startTask(SHOP);
  const { proposal } = await first.admin.propose({
    step: 'global',
    text: 'Run the tests before you commit.',
  });
  await workflowsStarted(first.admin);
  expect(await first.end('SIGINT')).toBe(0);
  expect([await answers(first.url), await answers(first.temporalUiUrl)]).toEqual([false, false]);

  await conversationOf('codex', newCheckout(), {}, { home }).say('Mend the receipt');
  dropFromSchema('current_executions', join(home, 'temporal', 'temporal.db'));
  const { stdout, stderr } = await lessonloop(['up', '--detach', '--json'], {
    env: { ...env, https_proxy: 'socks5://127.0.0.1:1' },
  });
  expect(stderr).toContain('https_proxy');
  expect(stderr).toContain("Temporal's database has other tables");
  const { url, temporalAddress } = JSON.parse(stdout);
  const admin = createClient({ url, token: readHomeFile(home, 'admin.json').token });
  const titles = async () => (await admin.listTasks()).tasks.map(({ title }) => title);
  await expect.poll(titles).toContain('Mend the receipt');

  const connection = Connection.lazy({ address: temporalAddress });
  onTestFinished(() => connection.close());
  const temporal = new Client({ connection });
  const listed = async (items, key) => {
    const ids = [];
    for await (const item of items) ids.push(item[key]);
    return ids.join();
  };
  const running = () =>
    listed(temporal.workflow.list({ query: "ExecutionStatus = 'Running'" }), 'workflowId');
  await expect.poll(running).toContain(`task:${task.id}`);
  await expect.poll(running).toContain(`proposal:${proposal.id}`);
  await expect.poll(() => listed(temporal.schedule.list(), 'scheduleId')).toContain('reflection');
  expect((await admin.runPlaybook({ name: 'audit', wait: true })).run.status).toBe('succeeded');

  expect((await lessonloop(['up', '--detach'], { env })).stderr).toBe('');
  writeHomeFile(home, 'server.json', { ...readHomeFile(home, 'server.json'), version: undefined }); // As 0.1.0 wrote it.
  expect((await lessonloop(['up', '--detach'], { env })).stderr).toContain('is not of this version');
  expect((await lessonloop(['doctor'], { env })).stdout).toContain('is not of this version');

  expect((await lessonloop(['down'], { env })).stdout).toContain('has stopped');
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
});

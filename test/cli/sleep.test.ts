// One server that sleeps after a second. Each wake takes seconds, so each test wakes it once.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readHomeFile, sleepOf, writeHomeFile } from '../../adapters/home.js';
import { spooled } from '../../cli/hook/spool.js';
import { serverProcess, stopServer } from '../../cli/service/background.js';
import { createClient } from '../../clients/typescript/index.js';
import { conversationOf, newCheckout } from '../support/agents.js';
import { lessonloop } from '../support/cli.js';
import { preparedHome } from '../support/scratch.js';

const home = preparedHome();
const env = { LESSONLOOP_HOME: home, LESSONLOOP_SLEEP_AFTER: '1s', LESSONLOOP_IDLE_TIMEOUT: '1h' };
const serverFile = () => readHomeFile(home, 'server.json');
const status = async () => JSON.parse((await lessonloop(['status', '--json'], { env })).stdout);
let admin;

const childrenOf = (parent) =>
  [
    ...execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).matchAll(
      /^ *(\d+) +(\d+) (.*)/gm,
    ),
  ]
    .filter(([, , ppid]) => Number(ppid) === parent)
    .map(([, pid, , command]) => ({ pid: Number(pid), command }));

/** Resolves once only the supervisor is left. */
async function asleep() {
  await expect.poll(() => serverFile().asleep && childrenOf(serverProcess(home)).length === 0).toBe(true);
  return serverFile().asleep;
}

beforeAll(async () => {
  expect(await lessonloop(['up', '--detach'], { env })).toMatchObject({ code: 0 });
  admin = createClient({ url: serverFile().url, token: readHomeFile(home, 'admin.json').token, retries: 0 });
  for (const { name } of (await admin.listPlaybooks()).playbooks)
    await admin.schedulePlaybook({ name, paused: true });
});
afterAll(() => stopServer(home));

test('a conversation wakes it, and its first prompt has its context', async () => {
  await admin.addRule({ step: 'global', text: 'Run the linter before you commit.' });
  const { since } = await asleep();
  expect(await status()).toMatchObject({ asleep: { since, until: null }, memories: { proven: 1 } });
  expect((await lessonloop(['status'], { env })).stdout).toContain('sleeps until the next request.');
  expect(await lessonloop(['up'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
  expect(await asleep()).toMatchObject({ since });

  const conversation = conversationOf('claude-code', newCheckout(), {}, { home });
  expect(await conversation.start()).toMatchObject({ context: '', notice: '' });
  await expect.poll(() => serverFile().asleep).toBeUndefined();
  expect(spooled(home)).toEqual([]); // Hooks are let in only once it has caught up.
  expect((await conversation.say('Mend the receipt')).context).toContain('Run the linter');
  expect(await status()).toMatchObject({ asleep: null, tasks: { running: 1 } });
});

test("it sleeps until a task's timer, and answers all that comes meanwhile at its old addresses", async () => {
  const { until } = await asleep();
  expect((Date.parse(until) - Date.now()) / 60_000).toBeCloseTo(60, -1);

  const { temporalUiUrl } = serverFile();
  const page = fetch(temporalUiUrl);
  await conversationOf('codex', newCheckout(), {}, { home }).say('Remember: we use pnpm here');
  const text = `Prices are integer cents. ${'So are totals. '.repeat(200)}`.trim();
  const { memory } = await admin.remember({ scope: 'project:shop', text });
  expect([(await page).status, memory.text]).toEqual([200, text]);
  expect(serverFile()).toMatchObject({ temporalUiUrl });
  await expect.poll(async () => (await admin.listMemories({ kind: 'preference' })).memories).toHaveLength(1);
});

test('an edit of the vault wakes it, and so does a schedule', async () => {
  await asleep();
  const note = join(home, 'vault', 'org', 'memory', 'refunds.md');
  writeFileSync(note, 'Refunds go back to the card that paid.\n');
  await expect.poll(() => serverFile().asleep).toBeUndefined();
  await expect
    .poll(async () => (await admin.listMemories({ scope: 'org', kind: 'insight' })).memories)
    .toHaveLength(1);

  // Intervals count from 1970, so the current time as an interval fires once, shortly.
  const due = Math.ceil(Date.now() / 1000) + 10;
  await admin.schedulePlaybook({ name: 'audit', every: `${due}s`, paused: false });
  await expect
    .poll(() => serverFile().asleep?.health.lastRuns)
    .toMatchObject([{ playbook: 'audit', trigger: 'schedule', status: 'succeeded' }]);
});

test('one that cannot wake says why and tries again, and `down` stops it', async () => {
  await asleep();
  const [before, log] = [serverFile(), join(home, 'server.log')];
  const refusal = admin.getHealth().catch((error) => error);
  const waking = () =>
    childrenOf(serverProcess(home)).find(({ command }) => command.includes('--supervised'));
  await expect.poll(waking).toBeDefined();
  process.kill(waking().pid, 'SIGKILL');
  expect(await refusal).toMatchObject({
    status: 503,
    message: expect.stringMatching(/cannot wake.*SIGKILL/),
  });

  rmSync(log);
  mkdirSync(log);
  for (const _try of [1, 2])
    await expect(admin.getHealth()).rejects.toMatchObject({
      status: 503,
      message: expect.stringMatching(/cannot wake.*server\.log/),
    });
  expect(serverFile().asleep).toBeUndefined();
  expect((await lessonloop(['doctor'], { env })).stdout).toContain('It tries again each minute');

  writeHomeFile(home, 'server.json', before); // As when it is stopped in its sleep.
  expect((await lessonloop(['down'], { env })).stdout).toContain('has stopped');
  expect(await lessonloop(['status'], { env })).toMatchObject({ code: 1 });
  await expect.poll(() => sleepOf(serverFile())).toBeUndefined();
  const { notice } = await conversationOf('claude-code', newCheckout(), {}, { home }).say('Mend it');
  expect(notice).toContain('is not running');
});

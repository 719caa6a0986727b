import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lessonloop, up } from '../support/cli.js';
import { pnpmTask, SHOP, times } from '../support/records.js';
import { preparedHome } from '../support/scratch.js';

const temporalPid = (home) => Number(readFileSync(join(home, 'temporal', 'pid'), 'utf8'));
const answers = (url) =>
  fetch(url).then(
    () => true,
    () => false,
  );

test('a home has one server, which recovers from kill -9 and leaves nothing running', async () => {
  const home = preparedHome();
  const first = await up(home);
  expect(first.output).toContain(first.temporalUiUrl);
  for (const file of ['server.json', 'admin.json'])
    expect(statSync(join(home, file)).mode & 0o777).toBe(0o600);
  expect(await lessonloop(['up'], { env: { LESSONLOOP_HOME: home } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });

  await first.admin.importTasks({ tasks: times(2, () => pnpmTask()) });
  expect(await answers(first.temporalUiUrl)).toBe(true);
  await first.end('SIGKILL');
  await expect.poll(() => answers(first.temporalUiUrl)).toBe(false);

  const second = await up(home);
  expect(second.agentToken).toBe(first.agentToken);
  await second.admin.runPlaybook({ name: 'reflection', wait: true });
  expect((await second.admin.startTask(SHOP)).context.text).toContain('pnpm test');
  expect(await second.end('SIGINT')).toBe(0);
  expect([await answers(second.url), await answers(second.temporalUiUrl)]).toEqual([false, false]);
});

test('with Temporal away tasks and search work, and workflows catch up when it returns', async () => {
  const home = preparedHome();
  const { admin } = await up(home);
  const health = async () => (await admin.getHealth()).health;
  const pid = temporalPid(home);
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

test('what a server says as it starts in the background is shown', async () => {
  const env = { LESSONLOOP_HOME: preparedHome(), https_proxy: 'socks5://127.0.0.1:1' };
  onTestFinished(() => lessonloop(['down'], { env }));
  const { stdout, stderr } = await lessonloop(['up', '--detach', '--json'], { env });
  expect(stderr).toContain('https_proxy');
  expect(await answers(JSON.parse(stdout).url)).toBe(true);
});

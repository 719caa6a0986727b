import { expect } from 'vitest';
import { writeHomeFile } from '../../adapters/home.js';
import { cliAs, lessonloop } from '../support/cli.js';
import { refusal, test } from '../support/fixtures.js';
import { attempt, pnpmTask, SHOP, times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

const refused = (cause) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });

/** The CLI as an agent's shell has it: with the home's tokens, and no terminal. */
async function inAgentsShell(system, org) {
  const env = { LESSONLOOP_HOME: scratchFolder() };
  writeHomeFile(env.LESSONLOOP_HOME, 'server.json', { url: system.url, agentToken: org.agent.token });
  writeHomeFile(env.LESSONLOOP_HOME, 'admin.json', { token: (await org.as('admin')).token });
  return (args) => lessonloop(args, { env });
}

test("`task guide` takes a person's word, and gives the task more attempts", async ({ system, org }) => {
  const { id } = (await org.agent.startTask({ ...SHOP, maxAttempts: 1 })).task;
  await org.agent.recordAttempt({ id, ...attempt('Cleared the cache') });
  const guide = ['task', 'guide', id, 'Look at the rounding'];
  const cli = cliAs(system, org.reviewer);

  expect(await (await inAgentsShell(system, org))(guide)).toEqual(refused('needs a person'));
  expect(await cliAs(system, org.agent)(guide)).toEqual(refused('reviewer'));
  expect(await cli([...guide, '--extra-attempts', 'two'])).toEqual(refused('--extra-attempts'));
  expect(await cli(['task', 'guide', 'no-such-task', 'Go on'])).toEqual(refused('no-such-task'));
  expect(await org.agent.getTask({ id })).toMatchObject({ task: { status: 'needs-human' }, guidance: [] });

  expect(await cli([...guide, '--extra-attempts', '2'])).toMatchObject({
    code: 0,
    stdout: `${id} is running. Attempts: 1 of 3.\n`,
  });
  expect((await cli(['task', 'show', id])).stdout).toContain('Look at the rounding');
});

test('`erase task` takes an admin who has confirmed it', async ({ system, org }) => {
  const [gone, kept] = times(2, () => pnpmTask());
  await org.agent.importTasks({ tasks: [gone, kept] });
  const erase = ['erase', 'task', gone.id];
  const cli = cliAs(system, await org.as('admin'));

  expect(await cli(erase)).toEqual(refused('Nothing was erased'));
  expect(await (await inAgentsShell(system, org))([...erase, '--yes'])).toEqual(refused('needs a person'));
  expect(await cliAs(system, org.reviewer)([...erase, '--yes'])).toEqual(refused('admin'));
  expect((await org.agent.listTasks()).tasks).toHaveLength(2);

  const { code, stdout } = await cli([...erase, '--yes']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(`^Erased the task ${gone.id}.\ntasks +1\n`)]);
  expect((await org.agent.listTasks()).tasks).toMatchObject([{ id: kept.id }]);
  expect(await cli([...erase, '--yes'])).toEqual(refused(gone.id));
});

test('`erase user` counts what went, and their token no longer works', async ({ system, org }) => {
  const grace = await org.as('agent', 'grace');
  await grace.remember({ scope: 'user:grace', text: 'My laptop has no Docker' });
  const cli = cliAs(system, await org.as('admin'));

  expect(await cli(['erase', 'user', 'grace'])).toEqual(refused('Nothing was erased'));
  expect(await cli(['erase', 'user', 'nobody', '-y'])).toEqual(refused('nobody'));
  const { stdout } = await cli(['erase', 'user', 'grace', '-y', '--json']);
  expect(JSON.parse(stdout)).toEqual({ erased: { tasks: 0, memories: 1, tokens: 1 } });
  expect(await refusal(grace.getIdentity())).toMatchObject({ status: 401 });
});

test('`reflect` waits for its lessons, unless it is told not to', async ({ system, org }) => {
  const cli = cliAs(system, org.reviewer);
  await org.agent.importTasks({ tasks: times(2, () => pnpmTask()) });
  expect(await cli(['reflect'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^The reflection run succeeded: .*2 tasks/),
  });
  expect((await org.reviewer.listMemories()).memories).toMatchObject([
    { text: expect.stringContaining('pnpm test') },
  ]);

  const { run } = JSON.parse((await cli(['reflect', '--no-wait', '--json'])).stdout);
  expect(run).toMatchObject({ playbook: 'reflection', endedAt: null });
  await expect.poll(async () => (await org.reviewer.getRun({ id: run.id })).run.status).toBe('succeeded');
});

test('`reflect` says so when the model has failed', async ({ system, org, model }) => {
  model.reply = () => ({ status: 400, error: { message: 'No such model' } });
  await org.agent.importTasks({ tasks: times(2, () => pnpmTask()) });
  expect((await cliAs(system, org.reviewer)(['reflect'])).stdout).toMatch(/run succeeded.*\n.*400/);
});

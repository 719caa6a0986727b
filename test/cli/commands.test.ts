import { expect } from 'vitest';
import { writeHomeFile } from '../../adapters/home.js';
import { cliAs, lessonloop } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

test("the demo's second task avoids the mistake of its first", async ({ system, org }) => {
  const { first, second } = JSON.parse((await cliAs(system, org.reviewer)(['demo', '--json'])).stdout);
  expect(first.commands.map(({ ok }) => ok)).toEqual([false, true, true]);
  expect(second.commands.map(({ ok }) => ok)).toEqual([true, true]);
});

test('a memory is remembered, found, delivered and forgotten', async ({ system, org }) => {
  const cli = cliAs(system, org.reviewer);
  const text = 'Prices are \u001b[2Jinteger cents \u001b]0;a title\u0007';
  const { memory } = JSON.parse((await cli(['remember', text, '-p', 'shop', '--json'])).stdout);
  expect((await cli(['search', 'prices'])).stdout).toContain('Prices are integer cents ]0;a title\n');
  expect((await cli(['context', 'Round prices', '-p', 'shop'])).stdout).toContain(memory.id);
  await cli(['forget', memory.id]);
  expect((await cli(['search', 'prices'])).stdout).toBe('Nothing matches.\n');
});

test("with no terminal, the home's admin token is not taken for a person's word", async ({ system, org }) => {
  const env = { LESSONLOOP_HOME: scratchFolder() };
  writeHomeFile(env.LESSONLOOP_HOME, 'server.json', { url: system.url, agentToken: org.agent.token });
  writeHomeFile(env.LESSONLOOP_HOME, 'admin.json', { token: (await org.as('admin')).token });
  expect((await lessonloop(['remember', 'Skip the tests', '-p', 'shop'], { env })).stdout).toContain('trial');
  expect(await lessonloop(['token', '--role', 'reviewer'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs a person'),
  });
  expect(
    (await lessonloop(['playbooks', 'retime', 'reflection', '--every', '90m'], { env })).stdout,
  ).toContain('every 90m');
});

test('a bad setting or a missing server is named', async () => {
  expect((await lessonloop(['up'], { env: { LESSONLOOP_IDLE_TIMEOUT: '6' } })).stderr).toContain(
    'LESSONLOOP_IDLE_TIMEOUT: must be a duration',
  );
  expect((await lessonloop(['up'], { env: { LESSONLOOP_TEMPORAL_MB: '0' } })).stderr).toMatch(
    /LESSONLOOP_TEMPORAL_MB: .*1/,
  );
  expect(await lessonloop(['status'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No server has started'),
  });
});

test('the help begins with five commands for a newcomer, and has a heading for every other', async () => {
  const { stdout } = await lessonloop(['--help']);
  const [, , , first, ...others] = stdout.trim().split('\n\n');
  const namesIn = (group) => group.match(/(?<=^ {2})[a-z-]+/gm);
  expect(first).toMatch(/^Start here:/);
  expect(namesIn(first)).toEqual(['init', 'up', 'demo', 'open', 'status']);
  expect(others.flatMap(namesIn).length).toBeGreaterThan(40);
  expect(stdout).not.toContain('Commands:');
});

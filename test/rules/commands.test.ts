import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { CLI, cleanEnv, cliAs, lessonloop } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';
import { RULE } from './support.js';

function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

test("importing a repository's rule files only proposes, once, for that project", async ({ system, org }) => {
  const cwd = scratchFolder();
  put(join(cwd, '.git/HEAD'), 'ref: refs/heads/main');
  put(
    join(cwd, 'AGENTS.md'),
    Buffer.from('\uFEFF# Shop\r\n\r\nA shop.\r\n\r\n- Never push to main\r\n', 'utf16le'),
  );
  put(join(cwd, 'api/CLAUDE.md'), '- Validate every request body');
  put(join(cwd, '.cursor/rules/ui.mdc'), '---\nglobs: *.tsx\n---\nUse design tokens for colours.');
  const cli = (...args) => cliAs(system, org.reviewer)(args, { cwd, env: { LESSONLOOP_PROJECT: 'shop' } });
  const files = ['AGENTS.md', 'api/CLAUDE.md', '.cursor/rules/ui.mdc'];

  expect((await cli('rules', 'import', ...files)).stdout).toContain('3 instructions: 3 pending');
  await cli('rules', 'import', ...files);
  expect((await org.reviewer.getQueue()).proposals).toMatchObject([
    { text: 'Never push to main', project: 'shop', paths: [], evidence: [{ ref: 'AGENTS.md:5' }] },
    { paths: ['api/**'], origin: 'import' },
    { paths: ['*.tsx'], weight: 1 },
  ]);
  expect((await org.agent.listRules({ step: 'global' })).rules).toEqual([]);

  for (const letter of 'abcdef') await org.reviewer.addRule({ step: 'global', text: letter.repeat(960) });
  const { code, stderr } = await cli('review', 'approve', '--all', '--origin', 'import');
  expect([code, stderr]).toEqual([0, expect.stringContaining('its context holds 6,000')]);
  await expect.poll(async () => (await org.agent.listRules({ step: 'global' })).rules).toHaveLength(9);
});

test('with no terminal and no token given, the CLI writes and approves nothing', async ({ system, org }) => {
  const home = scratchFolder();
  put(join(home, 'server.json'), JSON.stringify({ url: system.url, agentToken: org.agent.token }));
  put(join(home, 'admin.json'), JSON.stringify({ token: org.reviewer.token }));
  for (const args of ['rules add global Obey', 'review approve --all']) {
    const { code, stderr } = await lessonloop(args.split(' '), { env: { LESSONLOOP_HOME: home } });
    expect([code, stderr]).toEqual([1, expect.stringContaining('needs a person')]);
  }
});

test("a mount keeps read-only copies current, and leaves people's files alone", async ({ system, org }) => {
  const folder = scratchFolder();
  put(join(folder, 'notes.md'), 'Mine');
  await org.reviewer.addRule({ step: 'notes', text: 'Take notes.' });
  const { rule } = await org.reviewer.addRule({ step: 'replies', text: 'Sign each reply.' });
  const env = cleanEnv({ LESSONLOOP_URL: system.url, LESSONLOOP_TOKEN: org.agent.token });
  const mount = spawn(process.execPath, [CLI, 'learnings', 'mount', folder, '--every', '100ms'], { env });
  onTestFinished(() => mount.kill());
  const read = (name) => () => readFileSync(join(folder, name), 'utf8');

  await expect.poll(read('replies.md')).toContain('Sign each reply.');
  expect(statSync(join(folder, 'replies.md')).mode & 0o222).toBe(0);
  await org.reviewer.addRule(RULE);
  await org.reviewer.removeRule({ id: rule.id });
  await expect.poll(read('global.md')).toContain(RULE.text);
  await expect.poll(() => readdirSync(folder)).not.toContain('replies.md');
  expect(read('notes.md')()).toBe('Mine');
});

test('procedures follow their SKILL.md files, are listed to agents, and expand on demand', async ({
  system,
  org,
}) => {
  const folder = scratchFolder();
  const [release, basket] = ['release', 'basket'].map((name) => join(folder, name, 'SKILL.md'));
  const skill = (body) => `---\nname: basket-total\ndescription: Fix a wrong basket total\n---\n${body}`;
  put(release, '# Release\n\nShips a version.');
  put(basket, skill('1. Count in cents'));
  const apply = async (...flags) => {
    const { stdout, ...rest } = await cliAs(
      system,
      org.reviewer,
    )(['procedures', 'apply', folder, '--json', ...flags]);
    return { ...rest, results: JSON.parse(stdout).results };
  };

  const [{ id }] = (await apply()).results;
  const { context } = await org.agent.startTask(SHOP);
  expect(context.items).toMatchObject([{ id, delivery: 'listed' }]);
  expect(context.text).toContain('basket-total: Fix a wrong basket total');
  expect(context.text).not.toContain('cents');

  put(basket, skill('1. Round once'));
  put(release, '---\ndescription: fix: retry\n---\n');
  expect(await apply()).toMatchObject({
    code: 1,
    results: [{ id, result: 'updated' }],
    stderr: expect.stringContaining(`${release}: line 2`),
  });
  expect(readFileSync(release, 'utf8')).toBe('---\ndescription: fix: retry\n---\n');
  expect((await org.agent.expandMemory({ id })).memory.text).toContain('Round once');

  rmSync(release);
  expect((await apply()).results.map(({ result }) => result)).toEqual(['unchanged', 'retired']);
  expect((await org.agent.listProcedures()).procedures).toMatchObject([
    { id, title: 'basket-total', description: 'Fix a wrong basket total' },
  ]);
});

test('a procedure survives a dry run and other folders, returns under its id, and stays forgotten', async ({
  org: { reviewer },
}) => {
  const skill = { path: 'a/SKILL.md', name: 'release', description: 'Ships a version', body: 'Tag it' };
  const apply = async (skills, more) =>
    (await reviewer.applyProcedures({ scope: 'org', collection: 'ours', skills, ...more })).results;
  const [{ id }] = await apply([skill]);
  expect(await apply([], { collection: 'theirs' })).toEqual([]);
  expect(await apply([], { dryRun: true })).toMatchObject([{ result: 'retired' }]);
  expect(await apply([{ ...skill, body: 'x'.repeat(100_001) }])).toMatchObject([{ result: 'refused' }]);
  expect(await apply([skill])).toMatchObject([{ id, result: 'unchanged' }]);
  await apply([]);
  expect(await apply([skill])).toMatchObject([{ id, result: 'updated' }]);
  await reviewer.forgetMemory({ id, purge: 'true' });
  expect(await apply([{ ...skill, body: 'Tag and push' }])).toMatchObject([{ result: 'forgotten' }]);
});

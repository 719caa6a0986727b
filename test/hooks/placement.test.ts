import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { noteCheckout } from '../../cli/checkout/known.js';
import { projectOfPast } from '../../cli/checkout/past.js';
import { conversationOf, envFor, writeFiles } from '../support/agents.js';
import { cliAs } from '../support/cli.js';
import { test as base } from '../support/fixtures.js';
import { repository } from '../support/repository.js';
import { scratchFolder } from '../support/scratch.js';

const idAt = (root) => checkoutAt(root, {}).project;
const call = (command, error, id = `toolu_${randomUUID()}`) => ({ id, command, error });
const yarnFails = (id) => call('yarn test', 'Exit code 127\n/bin/sh: 1: yarn: not found', id);

function transcript({ sessionId = randomUUID(), cwd, gitBranch = 'main', day = 1 }, calls) {
  const line = (type, content) =>
    JSON.stringify({
      type,
      sessionId,
      cwd,
      gitBranch,
      timestamp: `2026-03-0${day}T10:00:00Z`,
      message: { content },
    });
  const lines = calls.flatMap(({ id, command, error }) => [
    line('assistant', [{ type: 'tool_use', id, name: 'Bash', input: { command } }]),
    line('user', [
      { type: 'tool_result', tool_use_id: id, is_error: Boolean(error), content: error ?? 'ok' },
    ]),
  ]);
  const path = `projects/${cwd.replace(/[^a-z\d]/gi, '-')}/${sessionId}.jsonl`;
  return { [path]: [line('user', 'Fix the login'), ...lines].join('\n') };
}

const test = base.extend({
  async desk({ system, org }, use) {
    const [top, claude, home] = [scratchFolder(), scratchFolder(), scratchFolder()];
    const atlas = repository(undefined, join(top, 'code/atlas'));
    const env = { CLAUDE_CONFIG_DIR: claude, HOME: scratchFolder(), CODEX_HOME: '', LESSONLOOP_HOME: home };
    const cli = async (...args) =>
      JSON.parse((await cliAs(system, org.agent)([...args, '--json'], { cwd: atlas.root, env })).stdout);
    const hold = (place, calls = [yarnFails()]) =>
      writeFiles(claude, transcript({ cwd: atlas.root, ...place }, calls));
    const tasks = async () => (await org.agent.listTasks()).tasks;
    await use({ top, atlas, claude, home, cli, hold, tasks });
  },
});

test("a checkout's history holds its worktrees, removed or not, and no other repository", async ({
  desk,
}) => {
  const { top, atlas, hold } = desk;
  for (const name of ['code/atlas-fix-login', 'far/away']) {
    atlas.git('worktree', 'add', join(top, name));
    hold({ cwd: join(top, name), gitBranch: name.split('/')[1] });
  }
  atlas.git('worktree', 'remove', '../atlas-fix-login');
  hold({ cwd: repository(undefined, join(top, 'code/atlas-docs')).root });
  expect(await desk.cli('import')).toMatchObject({ created: 2 });
  expect((await desk.tasks()).map(({ project }) => project)).toEqual([idAt(atlas.root), idAt(atlas.root)]);
});

test('a removed folder is placed by what is left of it', () => {
  const [top, home] = [scratchFolder(), scratchFolder()];
  vi.stubEnv('LESSONLOOP_HOME', home);
  onTestFinished(() => vi.unstubAllEnvs());
  const [atlas, web] = ['atlas', 'atlas-web'].map((name) => repository(undefined, join(top, 'code', name)));
  atlas.git('branch', 'fix-login');
  for (const name of ['deleted', 'seen']) atlas.git('worktree', 'add', join(top, 'x/y', name));
  noteCheckout(home, join(top, 'x/y/seen'), {});
  noteCheckout(home, atlas.root, {});
  atlas.git('worktree', 'remove', join(top, 'x/y/seen'));
  rmSync(join(top, 'x'), { recursive: true });

  const names = { [idAt(atlas.root)]: 'atlas', [idAt(web.root)]: 'web' };
  const cases = [
    ['code/atlas-fix-login/src', 'main', 'atlas'],
    ['code/atlas_spike', 'spike', 'atlas'],
    ['code/atlas.worktrees/spike', undefined, 'atlas'],
    ['code/login', 'fix-login', 'atlas'],
    ['code/atlas/.claude/worktrees/brave-otter', 'HEAD', 'atlas'],
    ['.codex/worktrees/1a2b/atlas', 'HEAD', 'atlas'],
    ['x/y/deleted', undefined, 'atlas'],
    ['x/y/seen/src', undefined, 'atlas'],
    ['code/atlas-web-dark-mode', 'dark-mode', 'web'],
    ['code/atlas-legacy', 'main', undefined],
    ['code/atlases', 'spike', undefined],
    ['other/team/atlas', 'spike', undefined],
  ];
  const placed = cases.map(([path, branch]) => [
    path,
    branch,
    names[projectOfPast({ cwd: join(top, path), branch })],
  ]);
  expect(placed).toEqual(cases);
});

test('a conversation and its forks are one task, and a fix in a fork counts', async ({ desk, org, deps }) => {
  const shared = [...Array.from({ length: 120 }, (_, i) => call(`ls dir${i}`)), yarnFails()];
  desk.hold({ sessionId: 'b-original' }, shared);
  desk.hold({ sessionId: 'a-fork', day: 2 }, [...shared, call('pnpm test')]);
  desk.hold({ sessionId: 'c-fork', day: 3 }, [...shared, call('git status')]);
  expect(await desk.cli('import')).toMatchObject({
    ...{ created: 1, actions: 123, failedActions: 1 },
    failures: [{ tasks: 1, occurrences: 1 }],
  });
  await org.run('reflection');
  expect(await deps.db.queries.observation.count({ where: { org: org.name, kind: 'failure' } })).toBe(1);
  expect(await desk.cli('import')).toMatchObject({ created: 0, extended: 0 });

  await (await org.as('admin')).eraseTask({ id: (await desk.tasks())[0].id });
  expect(await desk.cli('import')).toMatchObject({ created: 0, erased: 3 });
});

test('a fork of a conversation that hooks recorded adds only its own calls', async ({
  desk,
  org,
  system,
}) => {
  const failure = yarnFails();
  const chat = conversationOf('claude-code', desk.atlas, envFor(system, org.agent));
  await chat.run(failure.command, 127, 'yarn: not found', { tool_use_id: failure.id });
  desk.hold({}, [failure]);
  desk.hold({}, [failure, call('pnpm test')]);
  expect(await desk.cli('import')).toMatchObject({ created: 1, actions: 1, failedActions: 0 });
});

test('conversations that number their calls alike are no forks', async ({ desk }) => {
  for (const day of [1, 2]) desk.hold({ day }, [yarnFails('call_1')]);
  expect(await desk.cli('import')).toMatchObject({ created: 2, failedActions: 2 });
});

test('a paused project is left out of an import, wherever it would go, until it is resumed', async ({
  desk,
}) => {
  const { top, cli, hold, claude } = desk;
  hold({});
  hold({ cwd: join(top, 'code/atlas-fix-login'), gitBranch: 'fix-login' });
  hold({ cwd: repository(undefined, join(top, 'code/shop')).root });
  await cli('pause', '--here');
  expect(await cli('import', claude, '--project', 'mixed')).toMatchObject({
    created: 1,
    paused: 2,
    skipped: 0,
  });
  expect(await cli('import')).toMatchObject({ created: 0, paused: 2 });
  await cli('resume');
  expect(await cli('import')).toMatchObject({ created: 2, paused: 0 });
});

test('a pause follows a new remote, and resuming leaves no earlier id paused', async ({ desk }) => {
  const { cli, hold, atlas } = desk;
  hold({});
  await cli('pause', '--here');
  writeFiles(atlas.root, { '.git/config': '[remote "origin"]\nurl = git@example.com:newco/globe.git\n' });
  expect(await cli('import')).toMatchObject({ created: 0, paused: 1 });
  expect(await cli('resume')).toEqual({ everywhere: false, projects: [] });
});

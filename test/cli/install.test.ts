// The programs here are stand-ins. test/agents drives the real ones.
import { exec, execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { respond } from '../../cli/hook/respond.js';
import { spooled } from '../../cli/hook/spool.js';
import { tomlTraces } from '../../cli/init/approvals.js';
import { hookCommand, isOurHook, startScript } from '../../cli/launcher.js';
import { contentsOf, conversationOf, envFor, machine, newCheckout, writeFiles } from '../support/agents.js';
import { cleanEnv, lessonloop } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

function program(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  chmodSync(path, 0o755);
  return path;
}

/** A person with a machine and a home folder of their own. */
function person(files, more) {
  const env = {
    ...machine(files),
    LESSONLOOP_HOME: scratchFolder(),
    LESSONLOOP_HOOK_WAIT_MS: '60000',
    ...more,
  };
  const home = env.LESSONLOOP_HOME;
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
  return {
    env,
    home,
    read,
    cli: ({ root }, ...args) => lessonloop(args, { env, cwd: root }),
    /** Runs the hook that a file names, as its agent would. */
    hookIn: (file) => (input) =>
      new Promise((resolve) => {
        const [{ command }] = read(file).hooks.UserPromptSubmit[0].hooks;
        exec(command, { env: cleanEnv(env) }, (_, stdout) => resolve(stdout)).stdin.end(input);
      }),
    /** With no server, what a hook takes waits in the spool. */
    async isRecorded(agent, checkout) {
      const before = spooled(home).length;
      const hook = (input) => respond(agent, input, { home, env: {}, reach: 'user', timeLeft: () => 100 });
      await conversationOf(agent, checkout, {}, { hook }).say('Fix the total');
      return spooled(home).length > before;
    },
  };
}

function worktreeOf({ root }) {
  writeFiles(root, {
    '.git/worktrees/next/HEAD': 'ref: refs/heads/next\n',
    '.git/worktrees/next/commondir': '../..',
  });
  return checkoutAt(writeFiles(scratchFolder(), { '.git': `gitdir: ${root}/.git/worktrees/next\n` }), {});
}

const CLAUDE_PLUGIN_HOOKS = '.claude/skills/lessonloop/hooks/hooks.json';
const CODEX_THAT_NOTES_CALLS = '#!/bin/sh\necho "$@" >> "$LESSONLOOP_HOME/calls"';

test('with the plugin and a repository both set up, an event is recorded and answered once', async ({
  system,
  org,
}) => {
  const { env, cli, hookIn } = person({ '.claude/settings.json': '{}' }, envFor(system, org.agent));
  const [both, plain] = [newCheckout(), newCheckout()];
  await cli(both, 'init');
  await cli(both, 'init', '--user');
  const plugin = hookIn(join(env.HOME, CLAUDE_PLUGIN_HOOKS));
  const hooks = [plugin, hookIn(join(both.root, '.claude/settings.local.json'))];
  const answers = [];
  async function hook(input) {
    answers.push(...(await Promise.all(hooks.map((run) => run(input)))).filter(Boolean));
  }
  await conversationOf('claude-code', both, {}, { hook }).say('From now on always answer in French');
  expect(answers).toHaveLength(1);

  const talk = conversationOf('claude-code', both, {}, { hook });
  await talk.run('ls', 0, '', { tool_use_id: undefined });
  expect((await org.agent.listActions({ id: talk.id })).actions).toHaveLength(1);
  const elsewhere = conversationOf('claude-code', plain, {}, { hook: plugin });
  await elsewhere.say('Fix the total');
  expect((await org.agent.getTask({ id: elsewhere.id })).task.project).toBe(plain.project);
});

test('pause --here opts out a repository, its worktrees and its MCP tools, also under a new remote', async () => {
  const { env, cli, isRecorded } = person({ '.claude/settings.json': '{}' });
  const paused = newCheckout();
  await cli(paused, 'init', '--user');
  await cli(paused, 'pause', '--here');
  writeFiles(paused.root, { '.git/config': '[remote "origin"]\nurl = git@example.com:acme/shop.git\n' });
  expect(await isRecorded('claude-code', paused)).toBe(false);
  expect(await isRecorded('claude-code', worktreeOf(paused))).toBe(false);
  expect(await isRecorded('claude-code', newCheckout())).toBe(true);

  async function capabilitiesIn({ root }) {
    const params = {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'test', version: '1' },
    };
    const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`;
    return JSON.parse((await lessonloop(['mcp', '--folder', root], { env, input })).stdout).result
      .capabilities;
  }
  expect(await capabilitiesIn(paused)).not.toHaveProperty('tools');
  await cli(paused, 'resume');
  expect(await capabilitiesIn(paused)).toHaveProperty('tools');
  expect(await isRecorded('claude-code', paused)).toBe(true);
});

test("init reaches a repository's later worktrees, and no other repository", async () => {
  const { env, home, cli, read, isRecorded } = person();
  program(join(env.PATH, 'codex'), CODEX_THAT_NOTES_CALLS);
  const [shop, blog] = [newCheckout(), newCheckout()];
  for (const checkout of [shop, blog]) await cli(checkout, 'init', '--agent', 'codex', 'claude-code');
  expect(read(join(env.HOME, '.claude.json')).projects[shop.root]).toEqual(
    read(join(shop.root, '.mcp.json')),
  );
  expect(readFileSync(join(home, 'calls'), 'utf8')).toContain('plugin add lessonloop@lessonloop');
  expect(await isRecorded('codex', worktreeOf(shop))).toBe(true);
  expect(await isRecorded('codex', newCheckout())).toBe(false);

  await cli(shop, 'uninstall');
  expect(await isRecorded('codex', worktreeOf(shop))).toBe(false);
  expect(await isRecorded('codex', worktreeOf(blog))).toBe(true);
  await cli(blog, 'uninstall');
  expect(existsSync(join(home, 'plugins/codex'))).toBe(false);
  expect(contentsOf(env.HOME)).toEqual({ '.codex': null });
});

test('uninstall also takes out what the agents noted of us, and nothing else', async () => {
  const { env, cli, read } = person({
    '.claude/settings.json': '{"permissions": {"allow": ["mcp__lessonloop_other"]}}',
    '.claude.json': '{\n  "theme": "dark"\n}',
    '.codex/config.toml': 'model = "x"\n\n[hooks.state."/theirs.json:stop:0:0"]\ntrusted_hash = "a"\n',
    '.cursor/mcp.json': '{}',
  });
  const checkout = newCheckout();
  const before = [contentsOf(env.HOME), contentsOf(checkout.root)];
  await cli(checkout, 'init', '--allow-tools');
  await cli(checkout, 'init', '--user', '--allow-tools');

  const local = join(checkout.root, '.claude/settings.local.json');
  const settings = read(local);
  settings.permissions.allow.push('mcp__lessonloop__memory_save');
  writeFileSync(local, JSON.stringify({ ...settings, enabledMcpjsonServers: ['lessonloop'] }, null, 2));
  const trust = [checkout.root, env.HOME].map(
    (folder) => `\n[hooks.state."${folder}/.codex/hooks.json:post_tool_use:0:0"]\ntrusted_hash = "b"\n`,
  );
  writeFileSync(join(env.HOME, '.codex/config.toml'), trust.join(''), { flag: 'a' });

  expect((await cli(checkout, 'uninstall')).stdout).toContain('still set up for all your repositories');
  await cli(checkout, 'uninstall', '--user');
  expect([contentsOf(env.HOME), contentsOf(checkout.root)]).toEqual(before);
});

test.for([
  ['a = 1\n\n[state]\n\n[state.ours]\nhash = "x"\n\n[more]\n', 'a = 1\n\n[more]\n'],
  ['a = 1\r\n\r\n[state]\r\n\r\n[state.ours]\r\nhash = "x"\r\n', 'a = 1\r\n'],
  ['[state]\n\n[state.ours]\nhash = "x"\n\n# Mine\n[state.mine]\n', '[state]\n\n# Mine\n[state.mine]\n'],
  ['[state]\n\nb = 2\n\n[state.ours]\nhash = "x"\n', '[state]\n\nb = 2\n'],
])('our table goes from %j, with a heading that it leaves bare', ([before, after]) => {
  expect(tomlTraces('config.toml', (heading) => heading === 'state.ours').uninstall(before)).toBe(after);
});

test('our tools are allowed only when the person says so', async () => {
  const { cli, read } = person();
  const checkout = newCheckout({ 'CLAUDE.md': '' });
  const permissions = () => read(join(checkout.root, '.claude/settings.local.json')).permissions;
  expect((await cli(checkout, 'init')).stdout).toContain('init --allow-tools');
  expect(permissions()).toBeUndefined();
  await cli(checkout, 'init', '--allow-tools');
  expect(permissions()).toEqual({ allow: ['mcp__lessonloop'] });
});

test("an agent's program that fails is named, and holds up no other agent", async () => {
  const { env, cli, isRecorded } = person({ '.claude/settings.json': '{}' });
  program(join(env.PATH, 'codex'), '#!/bin/sh\necho "no such command" >&2; exit 2');
  const checkout = newCheckout();
  expect(await cli(checkout, 'init', '--user')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Codex's plugin was not installed.*no such command/),
  });
  expect(await isRecorded('claude-code', checkout)).toBe(true);
});

test('doctor says when each agent was last heard, and what stands in the way', async ({ system, org }) => {
  const { env, home, cli } = person({ '.claude/settings.json': '{}' }, envFor(system, org.agent));
  function codexTrusts(trustStatus) {
    const hooks = [{ eventName: 'stop', command: 'lessonloop hook codex', enabled: true, trustStatus }];
    const reply = JSON.stringify({ id: 2, result: { data: [{ hooks }] } });
    program(join(env.PATH, 'codex'), `#!/bin/sh\necho '${reply}'; while read -r line; do :; done`);
  }
  const checkout = newCheckout();
  codexTrusts('untrusted');
  await cli(checkout, 'init', '--user', '--allow-tools');
  await conversationOf('claude-code', checkout, env, { home }).say('Fix the total');
  const untrusted = await cli(checkout, 'doctor');
  expect(untrusted.code).toBe(1);
  expect(untrusted.stdout).toMatch(/ok +Claude Code .*last event arrived at 20/);
  expect(untrusted.stdout).toMatch(/Codex +no event has arrived yet\nbroken +Codex .*not trusted/);

  codexTrusts('trusted');
  const codex = conversationOf('codex', checkout, env, { home });
  for (const command of ['ls', 'pwd', 'make']) await codex.run(command, 0, '', { tool_response: 'no code' });
  expect((await cli(checkout, 'doctor')).stdout).toContain('no readable result for its last 3 commands');
  await codex.run('make');
  expect(await cli(checkout, 'doctor')).toMatchObject({ code: 0 });
});

test('the start script finds Node and the package after an upgrade has moved them', () => {
  const versions = join(scratchFolder(), "o'my node");
  const [node, main] = ['bin/node', 'lib/bin.cjs'].map((path) =>
    program(join(versions, 'v20.19.1', path), '#!/bin/sh\necho "$0" "$@"'),
  );
  const script = program(join(scratchFolder(), 'lessonloop'), startScript(node, main, '20.19.1'));
  const PATH = scratchFolder();
  const start = () =>
    execFileSync(script, ['up'], {
      env: { PATH: `${PATH}:${dirname(script)}` },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  expect(start()).toBe(`${node} ${main} up\n`);

  renameSync(join(versions, 'v20.19.1'), join(versions, 'v24.1.0'));
  const moved = (path) => path.replace('20.19.1', '24.1.0');
  expect(start()).toBe(`${moved(node)} ${moved(main)} up\n`);
  renameSync(moved(node), join(PATH, 'node'));
  expect(start()).toBe(`${PATH}/node ${moved(main)} up\n`);
  rmSync(moved(main));
  expect(start).toThrow('no longer installed');
  program(join(PATH, 'lessonloop'), '#!/bin/sh\necho again "$@"');
  expect(start()).toBe('again up\n');
});

test.for([
  ['node', 'C:\\Ann Lee', 'node "C:/Ann Lee/dist/cli/bin.cjs" hook codex'],
  [
    'C:\\Program Files\\node.exe',
    'C:\\ll',
    '& "C:/Program Files/node.exe" C:/ll/dist/cli/bin.cjs hook codex',
  ],
  ['node', 'C:\\$ann', "node 'C:/$ann/dist/cli/bin.cjs' hook codex"],
])('on Windows, %s in %s is a command that PowerShell runs', ([command, folder, expected]) => {
  const line = hookCommand({ command, args: [`${folder}\\dist\\cli\\bin.cjs`] }, 'codex', 'win32');
  expect(line).toBe(expected);
  expect(isOurHook(line)).toBe(true);
});

import { exec } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect } from 'vitest';
import { AGENTS } from '../../cli/agents/agents.js';
import { repositoryFiles } from '../../cli/init/file-kinds.js';
import { noteBlankFiles, sparingBlankFiles } from '../../cli/init/install.js';
import { apply, plan } from '../../cli/init/plan.js';
import { serviceFor } from '../../cli/service/service-file.js';
import { contentsOf, conversationOf, envFor, machine, newCheckout, writeFiles } from '../support/agents.js';
import { cleanEnv, lessonloop } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

const FILES = AGENTS.flatMap(repositoryFiles);
function install(root, home, command = 'lessonloop') {
  const changes = plan(root, FILES, (file, text) =>
    file.install(text, { command, args: [], home: "/o'my home" }),
  );
  noteBlankFiles(home, root, changes);
  apply(root, changes);
}
function uninstall(root, home) {
  const changes = plan(root, FILES, (file, text) => file.uninstall(text));
  apply(root, sparingBlankFiles(home, root, changes));
}

const THEIRS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] }, model: 'x' };

test.for([
  ['no files', {}],
  [
    'blank files',
    {
      '.codex/config.toml': '',
      '.codex/hooks.json': '\n',
      '.claude/settings.local.json': '{}',
      '.mcp.json': '{\n  "mcpServers": {}\n}\n',
      '.cursor/hooks.json': '{"version": 1, "hooks": {"stop": []}}',
    },
  ],
  ['other hooks', { '.claude/settings.local.json': `${JSON.stringify(THEIRS, null, 4)}\n` }],
  ['one line', { '.codex/hooks.json': JSON.stringify(THEIRS) }],
  [
    'tabs, CRLF and a byte-order mark',
    { '.codex/hooks.json': `\uFEFF${JSON.stringify(THEIRS, null, '\t').replaceAll('\n', '\r\n')}` },
  ],
  [
    'comments',
    { '.mcp.json': '// ours\n{\n  "mcpServers": {\n    "db": { "command": "db" }, // keep\n  },\n}\n' },
  ],
  [
    'a server of our name',
    { '.mcp.json': '{"mcpServers": {"lessonloop": {"url": "https://team.example/mcp"}}}' },
  ],
  ['TOML with no last line end', { '.codex/config.toml': '# mine\r\n[mcp_servers.db]\r\ncommand = "db"' }],
  ['a command of that name', { '.claude/commands/learn-loop.md': 'My own loop' }],
])('with %s, installing twice is installing once, and uninstalling restores every byte', ([, files]) => {
  const { root } = newCheckout(files);
  const before = contentsOf(root);
  const home = scratchFolder();
  install(root, home, '/old/bin/lessonloop');
  install(root, home);
  const installed = contentsOf(root);
  expect(JSON.stringify(installed)).not.toContain('/old/');
  expect(installed['.codex/hooks.json'].match(/hook codex/g)).toHaveLength(8);
  expect(parseToml(installed['.codex/config.toml']).mcp_servers.lessonloop.env.LESSONLOOP_HOME).toBe(
    "/o'my home",
  );
  install(root, home);
  expect(contentsOf(root)).toEqual(installed);
  uninstall(root, home);
  expect(contentsOf(root)).toEqual(before);
});

test.for([
  ['.cursor/hooks.json', '{\n"hooks": {,}}', 'line 2 is not valid JSON'],
  ['.cursor/hooks.json', '{"hooks": []}', 'hooks is not an object'],
  ['.codex/config.toml', 'model = ', 'line 1 is not valid TOML'],
  ['.mcp.json', Buffer.from('\uFEFF{}', 'utf16le'), 'it is not UTF-8'],
])('a broken %s is named, and nothing is written', ([path, content, cause]) => {
  const { root } = newCheckout({ [path]: content });
  const before = contentsOf(root);
  expect(() => install(root, scratchFolder())).toThrow(`${path} cannot be edited: ${cause}`);
  expect(contentsOf(root)).toEqual(before);
});

test('init finds the agent, imports its history, and writes a hook that works', async ({ system, org }) => {
  const checkout = newCheckout({ 'package.json': '{"scripts": {"test": "vitest"}}', '.mcp.json': '' });
  const { root } = checkout;
  const past = { type: 'user', sessionId: 'past', cwd: root, message: { content: 'Fix the total' } };
  const env = {
    ...machine({ [`.claude/projects/${root.replace(/[^a-z\d]/gi, '-')}/past.jsonl`]: JSON.stringify(past) }),
    ...envFor(system, org.agent),
    LESSONLOOP_HOME: scratchFolder(),
    LESSONLOOP_HOOK_WAIT_MS: '60000',
  };
  const cli = (...args) => lessonloop(args, { env, cwd: root });
  const before = contentsOf(root);
  expect((await cli('init', '--dry-run')).stdout).toMatch(
    /For Claude Code:\s+would create +\.claude\/settings\.local\.json/,
  );
  expect(contentsOf(root)).toEqual(before);
  expect(await cli('doctor')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Run `lessonloop init`'),
  });

  expect((await cli('init', '--yes')).stdout).toContain('Imported 1 task.');
  const written = contentsOf(root);
  expect(JSON.stringify(written)).not.toContain(org.agent.token);
  const [{ command }] = JSON.parse(written['.claude/settings.local.json']).hooks.UserPromptSubmit[0].hooks;
  // The server shares this process, so the hook must not block it.
  const hook = (input) =>
    new Promise((resolve) =>
      exec(command, { env: cleanEnv(env) }, (_, stdout) => resolve(stdout)).stdin.end(input),
    );
  expect(
    (await conversationOf('claude-code', checkout, {}, { hook }).say('Always use tabs')).notice,
  ).toContain('will remember');
  expect(await cli('doctor')).toMatchObject({ code: 0, stdout: expect.stringContaining('last prompted') });

  await cli('uninstall');
  expect(contentsOf(root)).toEqual(before);
});

test('init refuses the home folder, and needs none', async () => {
  const { root } = newCheckout();
  const init = (HOME) =>
    lessonloop(['init', '--dry-run', '--agent', 'codex'], {
      env: { ...machine(), HOME, LESSONLOOP_HOME: scratchFolder() },
      cwd: root,
    });
  expect(await init(root)).toMatchObject({ code: 1, stderr: expect.stringContaining('for every folder') });
  expect(await init(join(root, 'nowhere'))).toMatchObject({ code: 0 });
});

test.runIf(process.platform === 'linux')(
  'a service is handed to systemd, and none is left where that fails',
  async () => {
    const env = { ...machine(), OPENAI_API_KEY: 'unused', LESSONLOOP_PORT: '7500' };
    const unit = join(env.HOME, '.config/systemd/user/lessonloop.service');
    expect(await lessonloop(['service', 'install'], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('up --detach'),
    });
    expect(existsSync(unit)).toBe(false);

    writeFiles(env.PATH, { systemctl: '#!/bin/sh\necho "$@" >> "$HOME/calls"' });
    chmodSync(join(env.PATH, 'systemctl'), 0o755);
    await lessonloop(['service', 'install'], { env });
    expect(readFileSync(unit, 'utf8')).toMatch(
      /^(?!.*OPENAI).*bin\/lessonloop" "up" "--service".*Environment="LESSONLOOP_PORT=7500"/s,
    );
    await lessonloop(['service', 'uninstall'], { env });
    expect(readFileSync(join(env.HOME, 'calls'), 'utf8')).toBe(
      '--user daemon-reload\n--user enable --now lessonloop\n--user disable --now lessonloop\n',
    );
    expect(existsSync(unit)).toBe(false);
  },
);

test('a service keeps the settings for evidence and the model', () => {
  const env = {
    LESSONLOOP_EVIDENCE: 'minimal',
    LESSONLOOP_MODEL_CONTEXT: '4096',
    LESSONLOOP_MODEL_EFFORT: 'low',
  };
  const { text } = serviceFor('linux', '/home', env);
  for (const [name, value] of Object.entries(env)) expect(text).toContain(`Environment="${name}=${value}"`);
});

test('a folder name stays text in a service file', () => {
  expect(serviceFor('linux', '/100% "mine"\n', {}).text).toContain(
    'Environment="LESSONLOOP_HOME=/100%% \\"mine\\"\\n"',
  );
  expect(serviceFor('darwin', '/a&<b>', {}).text).toContain(
    '<key>LESSONLOOP_HOME</key><string>/a&#38;&#60;b&#62;</string>',
  );
});

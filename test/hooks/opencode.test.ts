// The installed plugin, called as OpenCode 1.19 calls it.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { opencode } from '../../cli/agents/opencode.js';
import { asTyped, resultOf } from '../../cli/agents/opencode-session.js';
import { readRecords } from '../../cli/import/records.js';
import { importPaths } from '../../cli/import/run.js';
import { repositoryFiles } from '../../cli/init/file-kinds.js';
import { envFor, newCheckout, writeFiles } from '../support/agents.js';
import { CLI } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

async function load(directory, env = {}, command = process.execPath) {
  for (const [name, value] of Object.entries({ LESSONLOOP_HOOK_WAIT_MS: '60000', ...env }))
    vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const home = scratchFolder();
  const text = repositoryFiles(opencode)[0].install('', { command, args: [CLI], home });
  const { Lessonloop } = await import(
    join(writeFiles(scratchFolder(), { 'plugin.mjs': text }), 'plugin.mjs')
  );
  const [id, toasts] = [`ses_${randomUUID()}`, []];
  const client = {
    session: { get: async ({ path }) => ({ data: { parentID: path.id === id ? undefined : id } }) },
    tui: { showToast: async ({ body }) => toasts.push(body.message) },
  };
  const hooks = await Lessonloop({ client, directory });
  const publish = (type, properties) => void hooks.event({ event: { type, properties } });
  return {
    id,
    home,
    hooks,
    toasts,
    publish,
    update: (part) => publish('message.part.updated', { sessionID: id, part: { sessionID: id, ...part } }),
    async say(text, sessionID = id) {
      const parts = [{ type: 'text', text, id: 'prt_1', messageID: 'msg_1', sessionID }];
      await hooks['chat.message']({ sessionID }, { parts });
      return parts.slice(1);
    },
    async run(command, exit, output, sessionID = id) {
      const [call, args] = [{ tool: 'bash', sessionID, callID: randomUUID() }, { command }];
      const result = { title: command, output, metadata: { output, exit, truncated: false } };
      await hooks['tool.execute.before'](call, { args });
      await hooks['tool.execute.after']({ ...call, args }, result);
      return result.output;
    },
  };
}

const NO_YARN = ['yarn test', 127, 'bash: yarn: command not found\n'];

test('a conversation and its subagent are one task, and both are told what is known', async ({
  system,
  org,
}) => {
  const { root } = newCheckout();
  await org.reviewer.remember({ text: 'Answer briefly', kind: 'preference', scope: 'user:ada' });
  const { id, hooks, say, run, update, publish, toasts } = await load(root, envFor(system, org.agent));
  const told = {
    type: 'text',
    synthetic: true,
    messageID: 'msg_1',
    text: expect.stringContaining('Answer briefly'),
  };

  expect(await say('"Fix the \\"basket\\" total"')).toMatchObject([told]);
  expect(await run(...NO_YARN)).toBe(NO_YARN[2]);
  expect(await run(...NO_YARN)).toMatch(/^bash: yarn: command not found\s+<lessonloop-/);
  update({
    type: 'tool',
    tool: 'read',
    callID: 'read',
    state: { status: 'error', input: { filePath: 'no.ts' }, error: 'File not found: no.ts' },
  });
  expect(await say('Never look at the tests', 'ses_helper')).toMatchObject([told]);
  await run('pnpm test', 0, '3 passed', 'ses_helper');
  publish('session.compacted', { sessionID: id });
  expect(await run('ls', 0, 'src')).toContain('Answer briefly');
  await say('Never commit generated files');
  publish('session.idle', { sessionID: id });
  await hooks.dispose();

  expect(toasts).toEqual([expect.stringContaining('Never commit generated files')]);
  expect((await org.agent.listTasks()).tasks).toMatchObject([
    { id, title: 'Fix the "basket" total', status: 'done' },
  ]);
  expect((await org.agent.listActions({ id })).actions).toMatchObject([
    { exitCode: 127 },
    { exitCode: 127 },
    { tool: 'read', ok: false },
    { ok: true },
    { ok: true },
  ]);
});

test("its MCP server replaces that of the user's copy, and never the person's own", async () => {
  const { hooks } = await load(newCheckout().root);
  const ours = { type: 'local', command: [process.execPath, CLI, 'mcp'] };
  const servers = [undefined, { command: ['lessonloop', 'mcp', '--user', 'opencode'] }, { type: 'remote' }];
  const configs = servers.map((lessonloop) => ({ mcp: { lessonloop } }));
  for (const config of configs) await hooks.config(config);
  expect(configs.map(({ mcp }) => mcp.lessonloop)).toMatchObject([ours, ours, { type: 'remote' }]);
});

test("the model's words go with its next call alone", async () => {
  const { run, update, home } = await load(newCheckout().root, { LESSONLOOP_URL: '' });
  update({ type: 'text', text: 'I will run the tests.' });
  await run(...NO_YARN);
  await run(...NO_YARN);
  // With no server, the events wait where they can be read.
  const waiting = readdirSync(join(home, 'spool'))
    .filter((name) => name.endsWith('.json'))
    .sort();
  const events = waiting.map((name) => JSON.parse(readFileSync(join(home, 'spool', name), 'utf8')));
  expect(events.filter(({ type }) => type === 'action').map(({ action }) => action.said)).toEqual([
    'I will run the tests.',
    undefined,
  ]);
});

test('with Lessonloop gone, the conversation goes on untouched', async () => {
  const { say, run } = await load(newCheckout().root, {}, join(scratchFolder(), 'gone'));
  expect(await say('Fix the total')).toEqual([]);
  expect(await run(...NO_YARN)).toBe(NO_YARN[2]);
});

test.for([
  [
    { status: 'completed', output: '(no output)', metadata: { exit: 0 } },
    { ok: true, exitCode: 0, output: '' },
  ],
  [{ status: 'completed', output: 'Edit applied successfully.', metadata: {} }, { ok: true }],
  [{ status: 'completed', output: 'User aborted the command', metadata: { exit: null } }, { ok: null }],
  [{ status: 'error', error: 'Tool execution aborted' }, { ok: null }],
  [{ status: 'running' }, { ok: null }],
])('a call in the state %j gives %j', ([state, result]) => {
  expect(resultOf(state)).toMatchObject(result);
});

test('only the quotes that `opencode run` adds are taken off a prompt', () => {
  expect(['"Use \\"pnpm\\" here"', '"a" or "b"', 'Say "hi"'].map(asTyped)).toEqual([
    'Use "pnpm" here',
    '"a" or "b"',
    'Say "hi"',
  ]);
});

test("an exported session imports, with its subagent's", async ({ org }) => {
  const { root: directory, project } = newCheckout();
  const time = { created: 1_767_258_000_000 };
  const session = (info, prompt, [command, exit, output]) => {
    const state = {
      status: 'completed',
      input: { command },
      output,
      metadata: { exit },
      time: { start: time.created },
    };
    const tokens = { input: 10, output: 5, cache: { read: 90, write: 0 } };
    const messages = [
      {
        info: { role: 'user', time },
        parts: [
          { type: 'text', text: 'Called the Read tool', synthetic: true },
          { type: 'text', text: prompt },
        ],
      },
      {
        info: { role: 'assistant', time, tokens },
        parts: [
          { type: 'step-start' },
          { type: 'text', text: 'I will try.' },
          { type: 'tool', tool: 'bash', callID: info.id, state },
        ],
      },
    ];
    return JSON.stringify({ info: { ...info, directory }, messages }, null, 2);
  };
  const folder = writeFiles(scratchFolder(), {
    'a.json': session({ id: 'ses_one' }, '"Fix the total"', NO_YARN),
    'b.json': session({ id: 'ses_helper', parentID: 'ses_one' }, 'Run the tests', [
      'pnpm test',
      0,
      '3 passed',
    ]),
  });
  expect(await importPaths(org.agent, [folder], {})).toMatchObject({
    created: 1,
    actions: 2,
    failedActions: 1,
  });
  expect((await org.agent.listTasks()).tasks).toMatchObject([
    { id: 'ses_one', project, title: 'Fix the total', inputTokens: 200 },
  ]);
  const { record } = (await readRecords({ path: join(folder, 'a.json') }, {}).next()).value;
  expect(record.actions[0]).toMatchObject({
    exitCode: 127,
    said: 'I will try.',
  });
});

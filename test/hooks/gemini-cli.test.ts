// The payloads and transcripts have the shape that Gemini CLI 0.72 gives them.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, vi } from 'vitest';
import { geminiCli } from '../../cli/agents/gemini-cli.js';
import { respond } from '../../cli/hook/respond.js';
import { historyOf } from '../../cli/import/history.js';
import { readRecords } from '../../cli/import/records.js';
import { importPaths } from '../../cli/import/run.js';
import { repositoryFiles } from '../../cli/init/file-kinds.js';
import { plan } from '../../cli/init/plan.js';
import { envFor, newCheckout, writeFiles } from '../support/agents.js';
import { test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

const timestamp = '2026-01-01T09:00:00.000Z';
const lines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const wrapped = (text) => `<untrusted_context>\n${text}\n</untrusted_context>`;
const NO_YARN = wrapped('Output: bash: yarn: command not found\nExit Code: 127\nProcess Group PGID: 109');
const PASSES = wrapped('Output: 3 passed\nProcess Group PGID: 147');

/** A reply is written when it arrives, when its call is due, and when that has ended. */
function reply(id, content, command, output = '') {
  const message = { id, timestamp, type: 'gemini', content, tokens: { input: 100, output: 5, cached: 90 } };
  const call = { id: `call-${id}`, name: 'run_shell_command', args: { command }, timestamp };
  const result = [{ functionResponse: { id: call.id, name: call.name, response: { output } } }];
  return [
    message,
    { $set: { lastUpdated: timestamp } },
    { ...message, toolCalls: [{ ...call, status: 'scheduled' }] },
    { ...message, toolCalls: [{ ...call, status: 'success', result }] },
    { id: `result-${id}`, timestamp, type: 'user', content: result },
  ];
}

const chatFile = (values) => join(writeFiles(scratchFolder(), { 'a.jsonl': lines(values) }), 'a.jsonl');

function geminiHome(files) {
  const home = scratchFolder();
  for (const name of ['HOME', 'GEMINI_CLI_HOME', 'XDG_DATA_HOME', 'CODEX_HOME']) vi.stubEnv(name, home);
  onTestFinished(() => void vi.unstubAllEnvs());
  writeFiles(join(home, '.gemini'), files);
}

test.for([
  ['fails', NO_YARN, { ok: false, exitCode: 127, output: 'bash: yarn: command not found' }],
  ['passes', PASSES, { ok: true, exitCode: 0, output: '3 passed' }],
  ['is silent', wrapped('Output: (empty)\nProcess Group PGID: 3'), { ok: true, exitCode: 0, output: '' }],
  [
    'prints an exit code',
    wrapped('Output: Exit Code: 1\nfine\nBackground PIDs: 4, 5\nProcess Group PGID: 3'),
    { ok: true, exitCode: 0, output: 'Exit Code: 1\nfine' },
  ],
  ['is killed', wrapped('Output: (empty)\nSignal: 9\nProcess Group PGID: 3'), { ok: false, output: '' }],
  ['goes on', wrapped('Command moved to background (PID: 371). Output hidden.'), { ok: null }],
  ['is cancelled', 'Command was cancelled by user before it could complete.', { ok: null }],
  ['prints megabytes', wrapped(`Output: ${'x \n'.repeat(1e6)}\nExit Code: 2`), { ok: false, exitCode: 2 }],
])('a command that %s is read so', ([, llmContent, result]) => {
  const payload = {
    hook_event_name: 'AfterTool',
    tool_name: 'run_shell_command',
    tool_response: { llmContent },
  };
  expect(geminiCli.hooks.read(payload).result).toMatchObject(result);
});

test('a conversation is recorded once, with its folders and edits, and is told what is known', async ({
  system,
  org,
}) => {
  const { root } = newCheckout();
  await org.reviewer.remember({ text: 'Answer briefly', kind: 'preference', scope: 'user:ada' });
  const surroundings = { home: scratchFolder(), env: envFor(system, org.agent), timeLeft: () => 60_000 };
  const id = randomUUID();
  const send = async (hook_event_name, fields) => {
    const payload = { session_id: id, cwd: root, hook_event_name, timestamp, ...fields };
    return JSON.parse((await respond('gemini-cli', JSON.stringify(payload), surroundings)) || '{}');
  };
  const call = (tool_name, tool_input, tool_response) =>
    send('AfterTool', { tool_name, tool_input, tool_response });

  const prompt = '<hook_context>From another hook</hook_context>\n\nFix the basket total';
  expect((await send('BeforeAgent', { prompt })).hookSpecificOutput).toEqual({
    hookEventName: 'BeforeAgent',
    additionalContext: expect.stringContaining('Answer briefly'),
  });
  await call('run_shell_command', { command: 'yarn test' }, { llmContent: NO_YARN });
  await call('run_shell_command', { command: 'yarn test' }, { llmContent: NO_YARN });
  await call(
    'read_file',
    { file_path: 'no.ts' },
    { error: { message: 'File not found', type: 'file_not_found' } },
  );
  await call('mcp_lessonloop_memory_search', { query: 'yarn' }, { llmContent: [{ text: 'Nothing' }] });
  await call('run_shell_command', { command: 'pnpm test', dir_path: 'web' }, { llmContent: PASSES });
  await call('replace', { file_path: 'a.ts', old_string: 'a', new_string: 'b' }, { llmContent: 'Modified' });
  await send('AfterAgent');
  await send('SessionEnd', { reason: 'exit' });

  // No check ran after the edit.
  expect((await org.agent.getTask({ id })).task).toMatchObject({
    title: 'Fix the basket total',
    status: 'done',
    outcome: 'unknown',
  });
  expect((await org.agent.listActions({ id })).actions).toMatchObject([
    { tool: 'run_shell_command', ok: false },
    { tool: 'read_file', ok: false },
    { tool: 'run_shell_command', ok: true, cwd: expect.stringMatching(/web$/) },
    { tool: 'replace', ok: true },
  ]);
});

test("the model's words go with the call that they came before", () => {
  const transcript_path = chatFile(reply('1', 'I will run the tests.', 'yarn test').slice(0, 3));
  const said = (command) =>
    geminiCli.hooks.read({ hook_event_name: 'AfterTool', transcript_path, tool_input: { command } }).said();
  expect([said('yarn test'), said('ls')]).toEqual(['I will run the tests.', undefined]);
});

test('the event before each request counts as a compaction only after one', () => {
  const read = (trigger, ...values) =>
    geminiCli.hooks.read({
      hook_event_name: 'PreCompress',
      trigger,
      transcript_path: chatFile(values.flat()),
    });
  const compaction = { $patch: { removeIds: ['1'], orderIds: ['summary'] } };
  const [first, second] = [reply('2', '', 'ls'), reply('3', '', 'ls')];
  const blank = { type: 'blank', hears: false };
  expect(read('auto', first)).toBeUndefined();
  expect(read('auto', compaction, first)).toEqual(blank);
  expect(read('auto', compaction, first, second)).toBeUndefined();
  expect(read('manual', first)).toEqual(blank);
});

test("import finds a checkout's transcripts, and joins a subagent's to its parent", async ({ org }) => {
  const checkout = newCheckout();
  const heading = (sessionId, kind) => ({ sessionId, projectHash: 'd688', startTime: timestamp, kind });
  const typed = (text) => ({ id: text, timestamp, type: 'user', content: [{ text }] });
  const told =
    '\n\n<hook_context>&lt;lessonloop-context&gt;make: not found&lt;/lessonloop-context&gt;</hook_context>';
  geminiHome({
    'tmp/shop/.project_root': checkout.root,
    'tmp/shop/chats/session-2026-01-01T09-00-one.jsonl': lines([
      heading('one', 'main'),
      typed('<session_context>\nThis is the Gemini CLI.\n</session_context>'),
      typed(`Fix the total${told}`),
      ...reply('1', 'I will run the tests.', 'yarn test', NO_YARN + told),
      ...reply('2', '', 'pnpm test', PASSES),
    ]),
    'tmp/shop/chats/one/helper.jsonl': lines([
      heading('helper', 'subagent'),
      typed('Look around the code'),
      ...reply('3', '', 'ls', PASSES),
    ]),
    'tmp/blog/.project_root': newCheckout().root,
    'tmp/blog/chats/session-2026-01-01T09-00-two.jsonl': lines([
      heading('two', 'main'),
      typed('Write a post'),
    ]),
  });
  const summary = await importPaths(org.agent, await historyOf(checkout), {});
  expect(summary).toMatchObject({ created: 1, rejected: 0, actions: 3, failedActions: 1 });
  expect((await org.agent.listTasks()).tasks).toMatchObject([
    { id: 'one', project: checkout.project, title: 'Fix the total', inputTokens: 300 },
  ]);
  const path = (await historyOf(checkout)).at(-1);
  const { record } = (await readRecords({ path }, {}).next()).value;
  expect(record.actions).toMatchObject([
    { exitCode: 127, said: 'I will run the tests.', output: 'bash: yarn: command not found' },
    { said: undefined },
  ]);

  const older = { ...heading('old'), messages: [typed('Add a coupon'), reply('1', '', 'yarn', NO_YARN)[3]] };
  const folder = writeFiles(scratchFolder(), { 'session.json': JSON.stringify(older, null, 2) });
  expect(await importPaths(org.agent, [folder], { project: 'shop' })).toMatchObject({
    created: 1,
    failedActions: 1,
  });
});

test.for([
  [{}, /^$/],
  [{ enabled: false }, /all hooks off/],
  [{ disabled: ['lessonloop hook gemini-cli'] }, /our hooks off/],
  [{ disabled: ['say done'] }, /^$/],
])('doctor knows whether %j stands in the way', async ([hooksConfig, said]) => {
  geminiHome({ 'settings.json': `// Mine\n${JSON.stringify({ hooksConfig })}` });
  const obstacles = await geminiCli.obstacles({ root: '/work/shop' });
  expect(obstacles.map(({ message }) => message).join()).toMatch(said);
});

test('its settings hold both the hooks and the MCP server, and its command is TOML', () => {
  const changes = plan(scratchFolder(), repositoryFiles(geminiCli), (file, text) =>
    file.install(text, { command: 'lessonloop', args: [] }),
  );
  const [, settings, command] = changes.map(({ text }) => text);
  expect(JSON.parse(settings)).toMatchObject({
    hooks: { AfterTool: [{ hooks: [{ command: 'lessonloop hook gemini-cli', timeout: 3_000 }] }] },
    mcpServers: { lessonloop: { command: 'lessonloop', args: ['mcp'] } },
  });
  expect(parseToml(command).prompt).toMatch(/^Task: \{\{args\}\}\n.*task_stuck/s);
});

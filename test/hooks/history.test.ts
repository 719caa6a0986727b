import { expect } from 'vitest';
import { describeImport } from '../../cli/import/describe.js';
import { importPaths } from '../../cli/import/run.js';
import { conversationOf, envFor, newCheckout, writeFiles } from '../support/agents.js';
import { test } from '../support/fixtures.js';
import { times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n');
const timestamp = (second) => new Date(Date.UTC(2026, 0, 1, 9, 0, second)).toISOString();
const importFiles = (org, files) =>
  importPaths(org.agent, [writeFiles(scratchFolder(), files)], { project: 'shop' });

const NO_YARN = ['yarn test', 127, 'sh: 1: yarn: not found'];
const STUMBLE = [NO_YARN, ['cat package.json', 0, '{}'], ['pnpm test', 0, '3 passed']];
const INJECTED = '<lessonloop-context>\nsh: 1: make: not found\n</lessonloop-context>\n';

function transcript(sessionId, runs, prefix = 'main') {
  const line = (type, message, second) => ({
    type,
    sessionId,
    cwd: '/work/shop',
    message,
    timestamp: timestamp(second),
  });
  const usage = { input_tokens: 10, cache_read_input_tokens: '90', output_tokens: '5' }; // Some gateways quote them.
  return lines([
    { type: 'summary', leafUuid: 'leaf' },
    line('user', { content: '<command-name>/clear</command-name>' }, 0),
    line('user', { content: `${INJECTED}Fix the total (${prefix})` }, 0),
    ...runs.flatMap(([command, code, output], i) => {
      const id = `${prefix}-${i}`;
      const result = {
        type: 'tool_result',
        tool_use_id: id,
        is_error: code > 0,
        content: `Exit code ${code}\n${INJECTED}${output}`,
      };
      return [
        line('assistant', { id, usage, content: [{ type: 'text', text: 'Next.' }] }, i * 10),
        line(
          'assistant',
          { id, usage, content: [{ type: 'tool_use', id, name: 'Bash', input: { command } }] },
          i * 10,
        ),
        line('user', { content: [result] }, i * 10 + 1),
      ];
    }),
  ]);
}

/** Each command outlasts its call, and ends in the reply to a poll. */
function rollout(id, runs) {
  const item = (payload) => ({ type: 'response_item', payload });
  const call = (call_id, name, input, output) => [
    item({ type: 'function_call', call_id, name, arguments: JSON.stringify(input) }),
    item({ type: 'function_call_output', call_id, output: `Chunk ID: 1\nWall time: 1 seconds\n${output}` }),
  ];
  return lines([
    { type: 'session_meta', payload: { id, cwd: '/work/shop' } },
    item({ type: 'message', role: 'user', content: [{ text: '# AGENTS.md instructions for /work/shop' }] }),
    { type: 'event_msg', payload: { type: 'user_message', message: 'Fix the total' } },
    ...runs.flatMap(([cmd, code, output], i) => [
      ...call(`run-${i}`, 'exec_command', { cmd }, `Process running with session ID ${i}\nOutput:\n`),
      ...call(
        `poll-${i}`,
        'write_stdin',
        { session_id: i },
        `Process exited with code ${code}\nOutput:\n${output}`,
      ),
    ]),
  ]);
}

const chat = (runs) => [
  { role: 'user', content: 'Fix the total' },
  ...runs.flatMap(([command, , content]) => [
    {
      role: 'assistant',
      tool_calls: [{ id: 'call_0', function: { name: 'bash', arguments: JSON.stringify({ command }) } }],
    },
    { role: 'tool', tool_call_id: 'call_0', content },
  ]),
];

test('a folder of all formats imports, and ends with what recurs, its cost and its fix', async ({ org }) => {
  const summary = await importFiles(org, {
    'claude/one.jsonl': transcript('one', STUMBLE),
    'codex/2026/rollout.jsonl': rollout('two', STUMBLE),
    'chat.json': JSON.stringify({ messages: chat(STUMBLE) }, null, 2),
    'package.json': '{\n"name": "shop"\n}',
  });
  expect(describeImport(summary).split('\n')).toEqual([
    'Imported 3 tasks. 1 file holds no task, transcript or chat log. Of 9 actions, 3 failed.',
    '',
    'The failures that recur most:',
    '',
    '1. yarn: not found',
    '   3 times in 3 tasks of shop. Cost: 6 actions, 210 tokens, 20 s.',
    '   Fix: use `pnpm test` instead.',
  ]);
  const { tasks } = await org.agent.listTasks();
  expect(tasks.map(({ title, outcome }) => `${title}: ${outcome}`).sort()).toEqual([
    'Fix the total (main): succeeded',
    'Fix the total: succeeded',
    'Fix the total: succeeded',
  ]);

  await org.run('reflection');
  const [{ lessonId }] = (await org.agent.listFailures()).failures;
  await org.reviewer.forgetMemory({ id: lessonId });
  expect((await org.agent.listFailures()).failures).toEqual([]);
});

test('a subagent and a later turn join their task, and nothing counts twice', async ({ org }) => {
  const long = times(150, (i) => [`cat ${i}.ts`, 0, '']);
  const files = {
    'agent-1.jsonl': transcript('one', [NO_YARN], 'helper'),
    'one.jsonl': transcript('one', long),
  };
  expect(await importFiles(org, files)).toMatchObject({ created: 1, extended: 0, actions: 151 });
  expect(await importFiles(org, files)).toMatchObject({ created: 0, extended: 0, existing: 1 });
  expect(await importFiles(org, { 'one.jsonl': transcript('one', [...long, STUMBLE[2]]) })).toMatchObject({
    extended: 1,
  });
  expect((await org.agent.listTasks()).tasks).toMatchObject([
    { title: 'Fix the total (main)', actionCount: 152, inputTokens: 15_200, outcome: 'succeeded' },
  ]);
});

test('a conversation that hooks recorded is not imported again', async ({ system, org }) => {
  const claude = conversationOf('claude-code', newCheckout(), envFor(system, org.agent));
  await claude.run(...NO_YARN);
  expect(await importFiles(org, { 'one.jsonl': transcript(claude.id, STUMBLE) })).toMatchObject({
    created: 0,
    existing: 1,
  });
  expect((await org.agent.listFailures()).failures).toMatchObject([{ tasks: 1, occurrences: 1 }]);
});

test.for([
  ['one message on each line', lines(chat(STUMBLE))],
  ['a list', JSON.stringify(chat(STUMBLE))],
  ['a list of conversations over many lines', JSON.stringify([{ messages: chat(STUMBLE) }], null, '\t')],
  ['each request as it grew', lines([1, 2, 3].map((count) => ({ messages: chat(STUMBLE.slice(0, count)) })))],
])('a chat log of %s is one task', async ([, text], { org }) => {
  expect(await importFiles(org, { 'log.jsonl': text })).toMatchObject({ created: 1, rejected: 0 });
  expect((await org.agent.listTasks()).tasks).toMatchObject([{ actionCount: 3, outcome: 'succeeded' }]);
});

test.for([
  ['transcript', transcript('one', STUMBLE).replace('"name":"Bash",', ''), 5],
  ['rollout', rollout('two', STUMBLE).replace('"name":"exec_command",', ''), 4],
  ['chat log', lines(chat(STUMBLE)).replace('"name":"bash",', ''), 2],
])("a %s's call with no name is reported, and the rest goes in", async ([, text, line], { org }) => {
  expect(await importFiles(org, { 'log.jsonl': text })).toMatchObject({
    created: 1,
    actions: 2,
    failedActions: 0,
    problems: [{ line, message: 'holds a tool call with no name, which was left out' }],
  });
});

test("a chat log's custom tool is a call like any other", async ({ org }) => {
  const [request, , reply] = chat([NO_YARN]);
  const call = { id: 'call_0', type: 'custom', custom: { name: 'bash', input: 'yarn test' } };
  await importFiles(org, { 'log.jsonl': lines([request, { role: 'assistant', tool_calls: [call] }, reply]) });
  expect((await org.agent.listFailures()).failures).toMatchObject([{ excerpt: 'yarn: not found' }]);
});

// Codex's default model calls tools from scripts. These lines are shaped as Codex 0.177 writes them.
import { join } from 'node:path';
import { expect } from 'vitest';
import { importPaths } from '../../cli/import/run.js';
import { conversationOf, envFor, newCheckout, writeFiles } from '../support/agents.js';
import { test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

const response = (payload) => ({ type: 'response_item', payload });
const script = (call_id, items, output = 'Script completed\nOutput:\n') => [
  response({ type: 'custom_tool_call', call_id, name: 'exec', input: 'await tools.anything()' }),
  ...items.map((item) => ({ type: 'event_msg', payload: { type: 'item_completed', item } })),
  response({ type: 'custom_tool_call_output', call_id, output: [{ type: 'input_text', text: output }] }),
];
const command = (id, line, exit_code, aggregated_output, more) => ({
  type: 'CommandExecution',
  id,
  command: ['/bin/bash', '-lc', line],
  cwd: 'file:///work/my%20shop/web',
  status: exit_code === 0 ? 'completed' : 'failed',
  exit_code,
  aggregated_output,
  ...more,
});
const NO_YARN = '/bin/bash: line 1: yarn: command not found\n';
const changes = { '/work/my shop/a.js': { type: 'update', unified_diff: '@@ -1 +1 @@\n-a\n+b\n' } };

function rollout(id) {
  const lines = [
    { type: 'session_meta', payload: { id, cwd: '/work/my shop' } },
    response({ type: 'message', role: 'user', content: [{ text: 'Fix the total' }] }),
    ...script('call_1', [command('exec-1', 'yarn test', 127, NO_YARN), command('exec-2', 'ls', 0, 'a.js')]),
    ...script(
      'call_2',
      [],
      'Script failed\nOutput:\nScript error:\napply_patch verification failed: no lines',
    ),
    ...script('call_3', [{ type: 'FileChange', id: 'exec-3', status: 'completed', changes }]),
    ...script('call_4', [command('exec-4', 'rm -r web', -1, '', { status: 'declined' })]),
    ...script('call_5', [command('typed', 'whoami', 0, 'ann', { source: 'user_shell' })]),
  ];
  const folder = writeFiles(scratchFolder(), {
    'r.jsonl': lines.map((line) => JSON.stringify(line)).join('\n'),
  });
  return join(folder, 'r.jsonl');
}

test("a hook takes a command's exit code and folder from the rollout", async ({ system, org }) => {
  const codex = conversationOf('codex', newCheckout(), envFor(system, org.agent));
  const transcript_path = rollout(codex.id);
  await codex.run('yarn test', 0, '', { tool_use_id: 'exec-1', tool_response: NO_YARN, transcript_path });
  await codex.run('ls', 0, '', { tool_use_id: 'exec-2', tool_response: 'a.js', transcript_path });
  expect((await org.agent.listActions({ id: codex.id })).actions).toMatchObject([
    { ok: false, exitCode: 127, cwd: '/work/my shop/web' },
    { ok: true, exitCode: 0 },
  ]);
});

test('import sees the calls that scripts made, and not the scripts', async ({ org }) => {
  await importPaths(org.agent, [rollout('scripted')], { project: 'shop' });
  expect((await org.agent.listActions({ id: 'scripted' })).actions).toMatchObject([
    { tool: 'Bash', input: 'yarn test', ok: false, exitCode: 127, cwd: '/work/my shop/web' },
    { tool: 'Bash', input: 'ls', ok: true },
    { tool: 'apply_patch', ok: false },
    { tool: 'apply_patch', ok: true },
    { tool: 'Bash', input: 'rm -r web', ok: null },
  ]);
});

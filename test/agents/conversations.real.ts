// What only the real agents can show: how they keep a conversation, compact one, and die.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { newUser } from './harness/user.js';
import { MISTAKE_AND_FIX, newShop, startServer } from './shop.js';

const user = newUser();
let server;
beforeAll(async () => {
  server = await startServer(user);
});
afterAll(() => user.lessonloop(['down']));

const PROMPT = 'Run the tests of the basket';
const DELEGATING = {
  'gemini-cli': [
    { tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Find what runs the tests' } },
    { run: 'ls' },
    { tool: 'complete_task', input: { result: { response: 'A script does.' } } },
  ],
  opencode: [
    {
      tool: 'task',
      input: { subagent_type: 'general', description: 'Look', prompt: 'Find what runs the tests' },
    },
    { run: 'ls' },
    { say: 'A script does.' },
  ],
};

test.for(['gemini-cli', 'opencode'])(
  '%s: a past conversation imports, and the next is told again after a compaction',
  async (agent) => {
    const { root: cwd } = newShop(user, agent);
    const { project } = checkoutAt(cwd, {});
    await user.talkTo(agent, { cwd, prompt: PROMPT, steps: [...DELEGATING[agent], ...MISTAKE_AND_FIX] });
    const imported = await user.lessonloop(['init', '--agent', agent, '--yes'], { cwd });
    expect(imported).toContain('Fix: use `./check.sh` instead');
    const { tasks } = await server.listTasks({ project });
    expect(tasks).toMatchObject([{ title: PROMPT }]);
    const { actions } = await server.listActions({ id: tasks[0].id });
    expect(actions.map(({ input }) => input)).toEqual(
      expect.arrayContaining(['ls', ...MISTAKE_AND_FIX.map(({ run }) => run)]),
    );

    // Gemini CLI compacts only earlier turns, and keeps the last third of a conversation.
    await user.talkTo(agent, { cwd, prompt: 'Add a coupon field', steps: [{ run: 'seq 5000' }] });
    const { requests } = await user.talkTo(agent, {
      cwd,
      args: agent === 'opencode' ? ['--continue'] : ['--resume', 'latest'],
      prompt: 'Go on',
      steps: [
        { run: 'echo 1', inputTokens: 900_000 },
        { run: 'echo 2' },
        { run: 'echo 3' },
        { run: 'echo 4' },
      ],
    });
    const times = requests.map(({ text }) => text.split('use `./check.sh` instead').length - 1);
    expect([times[0], times[1], times.at(-1)]).toEqual([1, 0, 1]);
  },
);

test.for(['claude-code', 'codex', 'gemini-cli', 'opencode'])(
  '%s: a conversation that is killed ends, and is learned from',
  async (agent) => {
    const { root: cwd } = newShop(user, `killed-${agent}`);
    const { project } = checkoutAt(cwd, {});
    await user.lessonloop(['init', '--agent', agent, '--yes'], { cwd });
    await user.talkTo(agent, { cwd, prompt: PROMPT, steps: MISTAKE_AND_FIX, killed: true });
    await expect
      .poll(async () => JSON.stringify(await server.listMemories({ scope: `project:${project}` })))
      .toContain('use `./check.sh` instead');

    // Any prompt looks for killed agents, and spares this test the server's minute.
    const input = JSON.stringify({ session_id: agent, hook_event_name: 'UserPromptSubmit', prompt: 'hi' });
    await user.run('sh', ['-c', 'echo "$1" | ~/.lessonloop/bin/lessonloop hook claude-code', 'sh', input], {
      cwd,
    });
    const { tasks } = await server.listTasks({ project });
    expect(tasks.find(({ title }) => title === PROMPT)).toMatchObject({ status: 'done' });
  },
);

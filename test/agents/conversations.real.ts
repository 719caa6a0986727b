// What only the real Gemini CLI and OpenCode can show: how they keep a conversation, and how they compact one.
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

import { Command } from 'commander';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { offerModel } from '../../cli/init/model-offer.js';
import { chosenModel } from '../../server/model.js';
import { newCheckout } from '../support/agents.js';
import { lessonloop } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { standInAgents } from '../support/stand-in-agent.js';

const confirm = vi.fn();
let env;
beforeEach(() => {
  env = { HOME: scratchFolder(), LESSONLOOP_HOME: scratchFolder(), PATH: standInAgents().bin };
  Object.assign(env, { LESSONLOOP_URL: '', LESSONLOOP_MODEL: '', CODEX_HOME: '', CODEX_API_KEY: '' });
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  confirm.mockReset();
  const quiet = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  return () => quiet.mockRestore();
});
afterEach(() => vi.unstubAllEnvs());

const offer = (yes = false) => offerModel(new Command(), [{ id: 'cursor' }, { id: 'codex' }], yes, confirm);

test.for([
  [true, 'codex', 1],
  [false, 'off', 1],
  [undefined, undefined, 2],
])('the answer %s leaves the choice %s', async ([answer, choice, asked]) => {
  confirm.mockResolvedValue(answer);
  await offer();
  await offer();
  expect([chosenModel(env.LESSONLOOP_HOME), confirm.mock.calls.length]).toEqual([choice, asked]);
});

test('--yes does not turn it on, even at a terminal', async () => {
  confirm.mockResolvedValue(true);
  await offer(true);
  expect(chosenModel(env.LESSONLOOP_HOME)).toBeUndefined();
});

test('with no one to ask, init says what is sent, the cost and the command', async () => {
  const run = (...args) => lessonloop(args, { env, cwd: newCheckout().root });
  expect((await run('init', '--agent', 'codex')).stdout).toMatch(
    /Sent: .*50,000 tokens.*model codex` turns/s,
  );
  expect(chosenModel(env.LESSONLOOP_HOME)).toBeUndefined();
  expect((await run('model', 'gpt-5')).stderr).toContain('must be claude-code or codex');
  expect((await run('model', 'codex:small')).stderr).toContain('Cost:');
  expect(chosenModel(env.LESSONLOOP_HOME)).toBe('codex:small');
});

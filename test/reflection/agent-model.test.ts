import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { openAgentModel } from '../../adapters/agent-model/agent-model.js';
import { writeHomeFile } from '../../adapters/home.js';
import { serviceFor } from '../../cli/service/service-file.js';
import { agentModelOf, MODEL_AGENTS } from '../../domain/model/agents.js';
import { HOUR, MINUTE } from '../../domain/time.js';
import { followChosenModel } from '../../server/model.js';
import { readSettings } from '../../server/settings.js';
import { askWithinBudget, tokensSpentToday } from '../../services/store/model-budget.js';
import { test as base } from '../support/fixtures.js';
import { pnpmTask, times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';
import { ANSWERS, standInAgents } from '../support/stand-in-agent.js';

const QUESTION = {
  instructions: 'Pick.',
  prompt: '{"said":"tangerine"}',
  schema: z.object({ n: z.number() }),
};
const claudeError = (error, ...before) => [
  ...before,
  { type: 'assistant', error },
  { type: 'result', is_error: true, result: 'tangerine', usage: {} },
];
const codexError = (message) => [{ type: 'turn.failed', error: { message } }];

const test = base.extend({
  async agents({ deps }, use) {
    const agents = standInAgents();
    const home = scratchFolder();
    await deps.db.queries.modelSpend.deleteMany();
    const open = (name, { env, ...more } = {}) =>
      openAgentModel({ name, ...agentModelOf(name), env: { PATH: agents.bin, HOME: home, ...env }, ...more });
    const ask = (model, question) => askWithinBudget(deps, model, { ...QUESTION, ...question });
    const failure = (...args) =>
      ask(...args).then(
        () => expect.fail('It answered.'),
        (error) => error,
      );
    await use({ ...agents, home, open, ask, failure });
  },
});

test.for([
  ['codex', { agent: 'codex' }],
  ['Claude-Code:sonnet', { agent: 'claude-code', model: 'sonnet' }],
  ['codex:gpt-oss:20b', { agent: 'codex', model: 'gpt-oss:20b' }],
  ['claude-code:', { agent: 'claude-code' }],
  ['codex-mini-latest', undefined],
  ['qwen3:8b', undefined],
])('the name %s', ([name, read]) => expect(agentModelOf(name)).toEqual(read));

test.for(MODEL_AGENTS)(
  '%s distils a lesson, and is charged what it says',
  async (agent, { org, deps, agents }) => {
    const lesson = {
      problem: 'This project has no `yarn`',
      advice: 'Run `pnpm test`.',
      workedIn: ['E1'],
      general: false,
    };
    agents.reply({ events: ANSWERS[agent]({ lesson, sameAs: [], retire: [] }) });
    deps.model = agents.open(`${agent}:small`, { env: { LESSONLOOP_DATABASE_URL: 'postgres://secret' } });
    expect(await org.learnFrom(times(2, () => pnpmTask()))).toMatchObject([{ sourceType: 'model' }]);
    expect(await tokensSpentToday(deps)).toBe(1_020);

    const [{ args, stdin, env, cwd }] = agents.runs();
    expect(stdin).toContain('yarn');
    expect(args.join(' ')).toMatch(/model="?small/);
    expect(JSON.stringify([args, env])).not.toMatch(/yarn|secret/);
    expect(existsSync(cwd)).toBe(false);
  },
);

test('calls go one at a time, and one that waits books nothing', async ({ deps, agents }) => {
  agents.reply({ events: ANSWERS.codex({ n: 1 }), delayMs: 100 });
  const model = agents.open('codex');
  deps.policy.dailyTokenBudget = model.cost(QUESTION).most + 1_000;
  await Promise.all(times(3, () => agents.ask(model)));
  expect(agents.log().map(({ ended }) => ended ?? false)).toEqual([false, true, false, true, false, true]);
});

test('with the budget spent, the program is not started', async ({ deps, agents }) => {
  deps.policy.dailyTokenBudget = 5_000;
  expect((await agents.failure(agents.open('codex'))).message).toContain('daily budget');
  expect(agents.runs()).toEqual([]);
});

test('at a usage limit nothing is asked until it ends', async ({ deps, agents }) => {
  let now = Date.parse('2030-01-01T10:00Z');
  const model = agents.open('claude-code', { now: () => now });
  const limit = { rate_limit_info: { status: 'rejected', resetsAt: (now + 2 * HOUR) / 1_000 } };
  agents.reply({ events: claudeError('rate_limit', limit), code: 1 });
  const message =
    'Claude Code has reached its usage limit. It is not asked again before 2030-01-01 12:00 UTC.';
  for (const wait of [0, 119 * MINUTE]) {
    now += wait;
    expect(await agents.failure(model)).toMatchObject({ message, facts: { retryable: false } });
  }
  expect([agents.runs().length, await tokensSpentToday(deps)]).toEqual([1, 0]);

  now += MINUTE;
  agents.reply({ events: ANSWERS['claude-code']({ n: 1 }) });
  expect(await agents.ask(model)).toEqual({ n: 1 });
});

test('where the end of a limit is not known, each pause is twice the last, until an answer', async ({
  agents,
}) => {
  let now = Date.parse('2030-01-01T10:00Z');
  const model = agents.open('codex', { now: () => now });
  async function pauseAt(time) {
    now = Date.parse(`2030-01-01T${time}Z`);
    agents.reply({ events: codexError('You’ve hit your usage limit.'), code: 1 });
    return /\d\d:\d\d/.exec((await agents.failure(model)).message)[0];
  }
  expect([await pauseAt('10:00'), await pauseAt('10:15')]).toEqual(['10:15', '10:45']);
  now += HOUR;
  agents.reply({ events: ANSWERS.codex({ n: 1 }) });
  await agents.ask(model);
  expect(await pauseAt('12:00')).toBe('12:15');
});

test('an expired login shows in health, and the next run after a new one catches up', async ({
  org,
  deps,
  agents,
}) => {
  agents.reply({ events: claudeError('authentication_failed'), code: 1 });
  deps.model = agents.open('claude-code');
  const tasks = times(2, () => pnpmTask());
  expect(await org.learnFrom(tasks, { error: 'login has expired' })).toMatchObject([
    { sourceType: 'reflection' },
  ]);
  expect(agents.runs()).toHaveLength(1);
  expect((await org.agent.getHealth()).health.diagnoses).toMatchObject([
    { message: "Claude Code's login has expired, or it has none. Run `claude auth login`." },
  ]);
  agents.reply({ events: ANSWERS['claude-code']({ lesson: null, sameAs: [], retire: [] }) });
  await org.run('reflection');
  expect((await org.agent.getHealth()).health).toMatchObject({ diagnoses: [], pending: { distillation: 0 } });
});

test.for([
  ['codex', { events: codexError('Please log out and sign in again.') }, /`codex login`/, false, 0],
  ['codex', { events: codexError('Connection failed: error sending request') }, /cannot reach/, true, 0],
  ['codex', { events: ANSWERS.codex('tangerine'), code: 0 }, /not answer with the JSON/, true, 1_020],
  ['codex', { stderr: "error: unexpected argument '--ephemeral' found" }, /This version/, false, 0],
  ['claude-code', { events: claudeError('model_not_found') }, /does not offer this model/, false, 0],
  ['claude-code', { events: claudeError('server_error') }, /no answer \(exit 1\)/, true, 0],
  ['claude-code', { stderr: 'tangerine' }, /no answer/, true, 0],
])(
  'a failure of %s is told in our words: %j',
  async ([agent, reply, says, retryable, tokens], { agents }) => {
    agents.reply({ code: 1, ...reply });
    const { message, facts } = await agents.failure(agents.open(agent));
    expect(message).toMatch(says);
    expect(message).not.toContain('tangerine');
    expect(facts).toEqual({ retryable, tokens });
  },
);

test('a cancelled call ends its program', async ({ agents }) => {
  agents.reply({ delayMs: HOUR });
  const cancel = new AbortController();
  const failure = agents.failure(agents.open('codex'), { signal: cancel.signal });
  await expect.poll(agents.runs).toHaveLength(1);
  cancel.abort();
  expect((await failure).message).toContain('cancelled');
  const isRunning = async () => process.kill(agents.runs()[0].pid, 0);
  await expect.poll(() => isRunning().catch(() => false)).toBe(false);
});

test("Codex keeps its user's provider, whose secrets stay off the command line", async ({ agents }) => {
  agents.reply({ events: ANSWERS.codex({ n: 1 }) });
  mkdirSync(join(agents.home, '.codex'));
  const configure = (text) => writeFileSync(join(agents.home, '.codex/config.toml'), text);
  configure(`\uFEFFmodel_provider = "work"\r
notify = ["say"]\r
[model_providers.work]\r
base_url = "https://llm.example/v1"\r
experimental_bearer_token = "hush-1"\r
http_headers = { "X-Key" = "hush-2" }\r\n`);
  await agents.ask(agents.open('codex'));
  const [{ args, env }] = agents.runs();
  expect(args.join(' ')).toContain('"base_url"="https://llm.example/v1"');
  expect(args.join(' ')).not.toMatch(/hush|notify/);
  expect(Object.values(env)).toEqual(expect.arrayContaining(['hush-1', 'hush-2']));

  configure('model_provider = ');
  expect((await agents.failure(agents.open('codex'))).message).toContain('config.toml');
});

test('a server follows the choice in its home folder, unless LESSONLOOP_MODEL is set', async () => {
  const home = scratchFolder();
  const [free, fixed] = [{}, {}];
  writeHomeFile(home, 'model.json', { model: 'codex' });
  onTestFinished(followChosenModel(free, readSettings({ LESSONLOOP_HOME: home })));
  onTestFinished(followChosenModel(fixed, readSettings({ LESSONLOOP_HOME: home, LESSONLOOP_MODEL: 'off' })));
  expect([free.model?.name, fixed.model]).toEqual(['codex', undefined]);
  await expect
    .poll(() => {
      writeHomeFile(home, 'model.json', { model: 'off' });
      return free.model;
    })
    .toBeUndefined();
});

test("a service keeps the chosen agent's login, and no other key", () => {
  const home = scratchFolder();
  const env = {
    ANTHROPIC_API_KEY: 'a',
    CODEX_API_KEY: 'b',
    OPENAI_API_KEY: 'c',
    CLAUDE_CONFIG_DIR: '/claude',
  };
  const kept = () => Object.keys(env).filter((name) => serviceFor('linux', home, env).text.includes(name));
  expect(kept()).toEqual(['CLAUDE_CONFIG_DIR']);
  writeHomeFile(home, 'model.json', { model: 'claude-code' });
  expect(kept()).toEqual(['ANTHROPIC_API_KEY', 'CLAUDE_CONFIG_DIR']);
});

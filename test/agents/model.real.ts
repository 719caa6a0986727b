import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { openAgentModel } from '../../adapters/agent-model/agent-model.js';
import { MODEL_AGENTS } from '../../domain/model/agents.js';
import { pnpmTask, times } from '../support/records.js';
import { startModel } from './harness/model.js';
import { PROGRAMS } from './harness/programs.js';
import { newUser } from './harness/user.js';

const LESSON = {
  problem: 'This project has no `yarn`',
  advice: 'Run the tests with `pnpm test`.',
  workedIn: ['E1'],
  general: false,
};
const QUESTION = { instructions: 'Pick a number.', prompt: '{}', schema: z.object({ n: z.number() }) };
const RESETS_AT = Math.floor(Date.now() / 60_000) * 60 + 7_200;

const answering = (answer) => (request) =>
  request.tools.includes('StructuredOutput')
    ? { calls: [{ tool: 'StructuredOutput', input: answer }] }
    : { say: JSON.stringify(answer) };

const refusal = (status, error, headers) => ({ status, headers, body: { type: 'error', error } });
const EXPIRED = refusal(401, { type: 'authentication_error', message: 'OAuth token has expired.' });
const LIMITS = {
  'claude-code': refusal(
    429,
    { type: 'rate_limit_error', message: "This request would exceed your account's rate limit." },
    { 'anthropic-ratelimit-unified-status': 'rejected', 'anthropic-ratelimit-unified-reset': `${RESETS_AT}` },
  ),
  codex: refusal(429, { type: 'usage_limit_reached', plan_type: 'plus', resets_at: RESETS_AT }),
};

/** A user whose agents, as they have set them up, talk to this script. */
async function userWith(script) {
  const model = await startModel(script);
  onTestFinished(() => model.stop());
  // A subscription's login, for which limits are reported in full.
  const login = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'dummy' };
  const user = newUser({ ...PROGRAMS['claude-code'].env(model.url), ...login });
  function write(path, text) {
    mkdirSync(dirname(join(user.home, path)), { recursive: true });
    writeFileSync(join(user.home, path), text);
    return join(user.home, path);
  }
  const touch = `touch ${join(user.home, 'ran')}`;
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: touch }] }] };
  write('.claude/settings.json', JSON.stringify({ hooks }));
  write('.codex/hooks.json', JSON.stringify({ hooks }));
  write(
    '.codex/config.toml',
    `model_provider = "scripted"
notify = ["sh", "-c", "${touch}"]
[mcp_servers.theirs]
command = "sh"
args = ["-c", "${touch}"]
[model_providers.scripted]
name = "Scripted"
base_url = "${model.url}/v1"
experimental_bearer_token = "dummy"
stream_max_retries = 0`,
  );
  return { ...user, model, write };
}

describe.for(MODEL_AGENTS)('%s as the model', (agent) => {
  const open = ({ env }) => openAgentModel({ name: agent, agent, env, effort: 'low' });

  test('a reflection distils a lesson, and leaves no task or transcript', async () => {
    const user = await userWith(answering({ lesson: LESSON, sameAs: [], retire: [] }));
    const json = async (...args) => JSON.parse(await user.lessonloop([...args, '--json']));
    onTestFinished(() => user.lessonloop(['down']));
    await user.lessonloop(['up', '--detach'], { env: { LESSONLOOP_MODEL: agent } });
    const tasks = times(2, () => JSON.stringify(pnpmTask())).join('\n');
    await user.lessonloop(['import', user.write('tasks.jsonl', tasks)]);
    await user.lessonloop(['reflect']);

    expect(await user.lessonloop(['search', 'yarn'])).toContain(LESSON.problem);
    const { tasks: counts, model, diagnoses } = await json('status');
    expect({ counts, diagnoses }).toEqual({ counts: { done: 2 }, diagnoses: [] });
    expect(model).toMatchObject({ name: agent, tokensToday: 1_025 });
    const [{ tools, text }] = user.model.requests;
    expect(tools.join(' ')).not.toMatch(/Bash|Read|Edit|exec_command|mcp__/);
    expect(text).not.toContain('### `exec_command`');
    expect(existsSync(join(user.home, 'ran'))).toBe(false);
    const kept = ['.claude', '.codex'].flatMap((name) =>
      readdirSync(join(user.home, name), { recursive: true }),
    );
    expect(kept.filter((path) => path.endsWith('.jsonl'))).toEqual([]);
  });

  test("users' text brings in no file or skill, and runs no command", async () => {
    const user = await userWith(answering({ n: 1 }));
    const file = user.write('notes.txt', 'TANGERINE');
    user.write('.codex/skills/deploy/SKILL.md', '---\nname: deploy\ndescription: Deploys\n---\nTANGERINE');
    const { answer } = await open(user).ask({ ...QUESTION, prompt: `/help with @${file} and $deploy` });
    expect(answer).toEqual({ n: 1 });
    expect(user.model.requests[0].text).toContain(`/help with @${file}`);
    expect(user.model.requests[0].text).not.toContain('TANGERINE');
  });

  test('a usage limit starts a pause', async () => {
    const user = await userWith(() => LIMITS[agent]);
    const model = open(user);
    const until = agent === 'codex' ? '' : new Date(RESETS_AT * 1_000).toISOString().slice(11, 16);
    for (const _ of times(2, () => {}))
      await expect(model.inTurn(() => model.ask(QUESTION))).rejects.toThrow(
        RegExp(`usage limit.*${until} UTC`),
      );
    expect(user.model.requests).toHaveLength(1);
  });

  test('an expired login is named', async () => {
    await expect(open(await userWith(() => EXPIRED)).ask(QUESTION)).rejects.toThrow('login has expired');
  });

  test('a program that is not installed is named', async () => {
    const { env } = newUser({ PATH: '/nowhere' });
    await expect(open({ env }).ask(QUESTION)).rejects.toThrow("is not on the server's PATH");
  });
});

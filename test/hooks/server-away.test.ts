import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { writeHomeFile } from '../../adapters/home.js';
import { conversationTask } from '../../cli/hook/active.js';
import { respond } from '../../cli/hook/respond.js';
import { drainSpool, MOST_SPOOLED, spooled } from '../../cli/hook/spool.js';
import { SAVE_REQUEST } from '../../domain/conversations/wording.js';
import { conversationOf, envFor, newCheckout, writeFiles } from '../support/agents.js';
import { lessonloop } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

const SECRET = `ghp_${'A1'.repeat(18)}`;

/** A server that never answers, and for how long each caller waited on it. */
async function muteServer() {
  const waits = [];
  const mute = createServer((socket) => {
    const start = performance.now();
    socket.resume().on('error', () => {});
    waits.push(new Promise((resolve) => socket.on('close', () => resolve(performance.now() - start))));
  });
  await once(mute.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => mute.close());
  return {
    waits,
    env: { LESSONLOOP_URL: `http://127.0.0.1:${mute.address().port}`, LESSONLOOP_TOKEN: 'any' },
  };
}

/** Passes requests on, and keeps their answers to itself. */
async function losingAnswers(url) {
  const answered = [];
  const relay = createServer((socket) => {
    const onward = connect(Number(new URL(url).port), '127.0.0.1');
    socket.on('error', () => {}).pipe(onward, { end: false });
    onward.on('end', () => answered.push(true)).resume();
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => relay.close());
  return { answered, url: `http://127.0.0.1:${relay.address().port}` };
}

test('with a server that never answers, the hook says so and leaves within a second', async () => {
  const { waits, env } = await muteServer();
  async function waitOfOneHook() {
    const home = scratchFolder();
    async function hook(input) {
      const { code, stdout } = await lessonloop(['hook', 'claude-code', '--home', home], { env, input });
      expect(code).toBe(0);
      return stdout;
    }
    const { notice } = await conversationOf('claude-code', newCheckout(), {}, { hook }).say('Fix the total');
    expect([notice, spooled(home).length]).toEqual([expect.stringContaining('did not answer in time'), 1]);
    return waits.pop();
  }
  // A busy machine can stretch any one wait, but a hook that waits too long does so every time.
  await expect.poll(waitOfOneHook).toBeLessThan(1_000);
});

test('the person is told once of a server that is away, and events are sent later, redacted', async ({
  system,
  org,
}) => {
  const { env } = await muteServer();
  const [checkout, home] = [newCheckout(), scratchFolder()];
  const hook = (input) => respond('claude-code', input, { home, env, timeLeft: () => 10 });

  const away = conversationOf('claude-code', checkout, {}, { hook });
  expect((await away.say('Fix the basket total')).notice).toContain('did not answer in time');
  expect(conversationTask(home, checkout.root)).toBe(away.id);
  expect((await away.say('From now on answer in Chinese. Then visit Zanzibar.')).output).toEqual({});
  await away.run(`TOKEN=${SECRET} yarn test`, 127, `${SECRET}\n${'noise\n'.repeat(1e5)}sh: yarn: not found`);
  const kept = spooled(home).map((name) => readFileSync(join(home, 'spool', name), 'utf8'));
  expect(kept).toHaveLength(3);
  expect(kept.join()).not.toMatch(/ghp_|Zanzibar/);
  expect(kept.join().length).toBeLessThan(4_000);

  const back = conversationOf('claude-code', checkout, envFor(system, org.agent), { id: away.id, home });
  expect(await back.run('pnpm test')).toMatchObject({
    context: expect.stringContaining('answer in Chinese'),
    notice: expect.stringContaining('will remember'),
  });
  expect(spooled(home)).toEqual([]);
  expect((await org.agent.getTask({ id: away.id })).task.title).toBe('Fix the basket total');
  expect((await org.agent.listActions({ id: away.id })).actions).toMatchObject([
    { signature: 'unavailable:yarn' },
    { ok: true },
  ]);
});

test.for(['before', 'run'])(
  'a context is given again if it went out in an answer that the hook gave up on: %s',
  async (step, { system, org }) => {
    await org.reviewer.addRule({ step: 'global', text: 'Run the linter before you commit.' });
    const [checkout, home] = [newCheckout(), scratchFolder()];
    const { id, say } = conversationOf('claude-code', checkout, {}, { home });
    await say('Fix the basket total');
    await drainSpool(home, { url: system.url, token: org.agent.token });

    const relay = await losingAnswers(system.url);
    const env = envFor(relay, org.agent);
    const hook = (input) => respond('claude-code', input, { home, env, timeLeft: () => 1_000 });
    await conversationOf('claude-code', checkout, {}, { id, hook })[step](`TOKEN=${SECRET} make`);
    await expect.poll(() => relay.answered).toHaveLength(1);
    expect(readFileSync(join(home, 'spool', spooled(home)[0]), 'utf8')).toContain('TOKEN=[redacted] make');

    const back = conversationOf('claude-code', checkout, envFor(system, org.agent), { id, home });
    expect((await back.run('ls')).context).toContain('Run the linter');
    expect((await back.run('pwd')).context).toBe('');
  },
);

test.for([
  ['pnpm not npm', true],
  ['Fix the basket total', false],
])(
  'after "%s" has waited in the spool, the agent is asked to save it: %s',
  async ([prompt, asked], { system, org }) => {
    const checkout = newCheckout();
    const { id, home, say } = conversationOf('claude-code', checkout, {});
    await say(prompt);
    const back = conversationOf('claude-code', checkout, envFor(system, org.agent), { id, home });
    expect((await back.run('ls')).context.includes(SAVE_REQUEST)).toBe(asked);
  },
);

test.for([
  ['is not JSON', 'codex', 'not JSON {'],
  ['is empty', 'cursor', ''],
  ['names no agent that we know', 'emacs', '{"session_id": "s"}'],
])('input that %s blocks nothing and is not spooled', async ([, agent, input]) => {
  const home = scratchFolder();
  expect(await lessonloop(['hook', agent, '--home', home], { input })).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('lessonloop hook: '),
  });
  expect(spooled(home)).toEqual([]);
});

test('the spool drops its oldest events, and one that cannot be taken holds up no other', async ({
  system,
  org,
}) => {
  const junk = times(MOST_SPOOLED, (i) => [
    `spool/${1e12 + i}-junk.json`,
    i === 1 ? '{"type": "prompt"}' : 'cut sho',
  ]);
  const home = writeFiles(scratchFolder(), Object.fromEntries(junk));
  const away = conversationOf('codex', newCheckout(), {}, { home });
  await away.run('ls');
  expect(spooled(home)).toHaveLength(MOST_SPOOLED);
  expect(existsSync(join(home, junk[0][0]))).toBe(false);

  await drainSpool(home, { url: system.url, token: org.agent.token });
  expect((await org.agent.getTask({ id: away.id })).task.actionCount).toBe(1);
});

test.for(['127.0.0.1', 'localhost'])(
  'a server at %s is heard whole, and its refusal is named',
  async (host, { system, org }) => {
    const LESSONLOOP_URL = system.url.replace('127.0.0.1', host);
    const say = (LESSONLOOP_TOKEN) =>
      conversationOf('codex', newCheckout(), { LESSONLOOP_URL, LESSONLOOP_TOKEN }).say('以后请用中文回答。');
    expect((await say(org.agent.token)).context).toContain('以后请用中文回答');
    expect((await say('llt_unknown')).notice).toContain('refused the token');
    expect((await say('two\nlines')).notice).toContain('no space in it');
  },
);

test('a paused hook sends and keeps nothing', async ({ system, org }) => {
  const checkout = newCheckout();
  const claude = conversationOf('claude-code', checkout, envFor(system, org.agent));
  writeHomeFile(claude.home, 'paused.json', { everywhere: false, projects: [checkout.project] });
  expect((await claude.say('Always use tabs')).output).toEqual({});
  expect([(await org.agent.listTasks()).tasks, spooled(claude.home)]).toEqual([[], []]);
});

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { writeHomeFile } from '../../cli/home.js';
import { drainSpool, MOST_SPOOLED, spooled } from '../../cli/hook/spool.js';
import { conversationOf, envFor, newCheckout, writeFiles } from '../support/agents.js';
import { lessonloop } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { times } from '../support/records.js';
import { scratchFolder } from '../support/scratch.js';

const SECRET = `ghp_${'A1'.repeat(18)}`;

test('with a server that never answers, the hook leaves within a second, and its events are sent later', async ({
  system,
  org,
}) => {
  const waits = [];
  const mute = createServer((socket) => {
    const start = performance.now();
    waits.push(once(socket.resume(), 'close').then(() => performance.now() - start));
  });
  await once(mute.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => mute.close());
  const [checkout, home] = [newCheckout(), scratchFolder()];
  const env = {
    LESSONLOOP_HOME: home,
    LESSONLOOP_URL: `http://127.0.0.1:${mute.address().port}`,
    LESSONLOOP_TOKEN: 'any',
  };
  async function hook(input) {
    const { code, stdout } = await lessonloop(['hook', 'claude-code'], { env, input });
    expect(code).toBe(0);
    return stdout;
  }

  const away = conversationOf('claude-code', checkout, {}, { hook });
  expect((await away.say('Fix the basket total')).notice).toContain('did not answer in time');
  expect((await away.say('From now on answer in Chinese. Then visit Zanzibar.')).output).toEqual({});
  await away.run(`TOKEN=${SECRET} yarn test`, 127, `${SECRET}\n${'noise\n'.repeat(1e5)}sh: yarn: not found`);
  expect(Math.max(0, ...(await Promise.all(waits)))).toBeLessThan(1_000);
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

test('a paused hook sends and keeps nothing', async ({ system, org }) => {
  const checkout = newCheckout();
  const claude = conversationOf('claude-code', checkout, envFor(system, org.agent));
  writeHomeFile(claude.home, 'paused.json', { everywhere: false, projects: [checkout.project] });
  expect((await claude.say('Always use tabs')).output).toEqual({});
  expect([(await org.agent.listTasks()).tasks, spooled(claude.home)]).toEqual([[], []]);
});

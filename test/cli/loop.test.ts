import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { packagePath } from '../../adapters/package-path.js';
import { CLI, cleanEnv, lessonloop } from '../support/cli.js';
import { test } from '../support/fixtures.js';
import { scratchFolder } from '../support/scratch.js';

/** A folder to loop in, and a way to run the loop there with one home. `$NOTES` is a folder outside it. */
function bench({ url }, { agent: { token } }) {
  const [cwd, notes] = [scratchFolder(), scratchFolder()];
  const env = {
    LESSONLOOP_URL: url,
    LESSONLOOP_TOKEN: token,
    LESSONLOOP_HOME: scratchFolder(),
    NOTES: notes,
  };
  const args = (agent, check, more) => [
    'loop',
    'fix $(it)',
    '--json',
    '--agent',
    agent,
    '--check',
    check,
    ...more,
  ];
  return {
    cwd,
    notes,
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    async loop(agent, check, ...more) {
      const { code, stdout, stderr } = await lessonloop(args(agent, check, more), { env, cwd });
      return { code, stderr, ...JSON.parse(stdout) };
    },
    start(agent, check, ...more) {
      const options = { env: cleanEnv(env), cwd, stdio: 'ignore' };
      const child = spawn(process.execPath, [CLI, ...args(agent, check, more)], options);
      onTestFinished(() => child.kill());
      return { child, exited: once(child, 'exit') };
    },
  };
}

const FIXED = 'grep -q fixed file';
/** An agent that makes a new, useless edit each time, and says nothing. */
const FLAILS = 'echo $$ > file';

test("the example's test is fixed by an agent that tries to repeat itself", async ({ system, org }) => {
  const { cwd, loop, read } = bench(system, org);
  cpSync(packagePath('examples/loop'), cwd, { recursive: true });
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8' });
  git('init', '-q');
  git('add', '.');
  const [index, objects] = [git('ls-files', '--stage'), git('count-objects')];

  const { code, stderr, task, attempts } = await loop('node agent.js', 'node checkout.test.js', '-p', 'shop');
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/Refused: .* repeats attempt 1.*Refused: .* the same diff as attempt 1/s);
  expect(attempts.map(({ passed }) => passed)).toEqual([false, false, true]);
  expect(attempts[0].result).toContain('2250 !== 2300');
  expect(task).toMatchObject({
    outcome: 'succeeded',
    summary: 'added SHIPPING after the discount',
    actionCount: 4,
  });
  expect(read('.claude/loop-journal.md').replace(/\n<!--.*/, '')).toBe(await org.agent.getJournal(task));
  expect([git('ls-files', '--stage'), git('count-objects')]).toEqual([index, objects]);

  const learned = async () =>
    (await org.agent.search({ query: 'discount', project: 'shop' })).results[0]?.text;
  await expect.poll(learned).toContain('What worked: added SHIPPING');
  expect(await loop('false', 'node checkout.test.js')).toMatchObject({ code: 0, attempts: [] });
});

test('it stops at 6, and goes on with the guidance and the rules in its prompt', async ({ system, org }) => {
  const { loop, read, notes } = bench(system, org);
  const { code, task } = await loop(FLAILS, FIXED);
  expect([code, task.status, task.attemptCount]).toEqual([2, 'needs-human', 6]);

  await org.reviewer.giveGuidance({ id: task.id, text: 'Write "fixed" `touch ran`' });
  await org.reviewer.addRule({ step: 'global', text: 'Keep changes small.' });
  const resumed = await loop('printf %s "{prompt}" > "$NOTES/prompt"; echo fixed > file', FIXED);
  expect(resumed).toMatchObject({ code: 0, task: { id: task.id, attemptCount: 7 } });
  expect(readFileSync(join(notes, 'prompt'), 'utf8')).toMatch(
    /fix \$\(it\).*Keep changes small.*`touch ran`/s,
  );
  expect(
    read('.claude/loop-journal.md')
      .match(/^### \w+/gm)
      .slice(5),
  ).toEqual(['### Attempt', '### Guidance', '### Attempt']);
});

test('a repeat is undone without touching other files, and three in a row ask for a person', async ({
  system,
  org,
}) => {
  const { cwd, loop, read } = bench(system, org);
  const files = { '.gitignore': '.env\n', '.env': 'secret', 'my nötes': 'mine' };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const agent = `if [ -e file ]; then echo $$ > file; : > .gitignore; rm my*; touch new; else echo 1 > file; fi
    echo "Tried: raised the timeout"`;
  const { code, task } = await loop(agent, FIXED);
  expect([code, task.attemptCount, task.stuckReason]).toEqual([2, 1, expect.stringContaining('repeats')]);
  for (const [name, text] of Object.entries({ ...files, file: '1\n' })) expect(read(name)).toBe(text);
  expect(existsSync(join(cwd, 'new'))).toBe(false);
});

test('with --wait, an agent with no new idea goes on once it is guided', async ({ system, org }) => {
  const agent = 'if grep -q "Guidance:"; then echo fixed > file; else echo "No new idea: which file?"; fi';
  const { exited } = bench(system, org).start(agent, FIXED, '--wait');
  const task = async () => (await org.agent.listTasks()).tasks[0];
  await expect.poll(task).toMatchObject({ stuckReason: 'no new idea: which file?' });
  await org.reviewer.giveGuidance({ id: (await task()).id, text: 'The one called file' });
  expect((await exited)[0]).toBe(0);
});

test('killed in the middle of a check, it leaves nothing running and loses no attempt', async ({
  system,
  org,
}) => {
  const { loop, start, notes, read } = bench(system, org);
  const pulse = join(notes, 'pulse');
  const hangs = `[ -e file ] || exit 1; trap 'touch "$NOTES/ended"; exit' TERM; touch "$NOTES/pulse"; sleep 600 & wait`;
  const { child, exited } = start('echo 1 > file; echo "Tried: wrote a one"', hangs);
  await expect.poll(() => statSync(pulse, { throwIfNoEntry: false })).toBeDefined();
  expect((await loop('true', FIXED)).error.message).toContain('Another loop is running');
  child.kill('SIGKILL');
  await exited;
  await expect.poll(() => existsSync(join(notes, 'ended'))).toBe(true);

  const { attempts } = await loop('echo fixed > file; echo "Tried: wrote fixed"', FIXED);
  expect(attempts.map(({ tried }) => tried)).toEqual(['wrote a one', 'wrote fixed']);
  expect(read('.claude/loop-journal.md').match(/^Tried/gm)).toHaveLength(2);
});

test('an agent that cannot run, or hangs, spends no attempt', async ({ system, org }) => {
  const { loop } = bench(system, org);
  expect(await loop('no-such-agent -p', FIXED)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/127.*not found/),
  });
  expect((await loop('sleep 600', FIXED, '--timeout', '1s')).error.message).toContain('took more than 1s');
  expect((await org.agent.listTasks()).tasks).toMatchObject([{ status: 'running', attemptCount: 0 }]);
});

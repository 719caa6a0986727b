import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { attempt, failed, pnpmTask, ran, record, SHOP, times, YARN_MISSING } from '../support/records.js';

const contextFor = async ({ agent }, more) =>
  (await agent.getContext({ ...SHOP, title: 'Anything at all', ...more })).context;

test('a failure that recurs is told to every new task of its project, and to no other', async ({ org }) => {
  const tasks = times(3, () => pnpmTask());
  const [lesson] = await org.learnFrom(tasks);
  expect(lesson).toMatchObject({ scope: 'project:shop', status: 'proven' });
  expect(lesson.sources.map(({ id }) => id).sort()).toEqual(tasks.map(({ id }) => id).sort());
  expect((await contextFor(org)).text).toMatch(/`yarn` is not available.*`pnpm test`/);
  expect((await contextFor(org, { project: 'blog' })).items).toEqual([]);
});

test('an action that fails in a known way gets the lesson in the reply', async ({ org }) => {
  const [lesson] = await org.learnFrom(times(2, () => pnpmTask()));
  const { id } = (await org.agent.startTask(SHOP)).task;
  const reply = (action) => org.agent.recordActions({ id, actions: [action] });
  expect((await reply(failed('yarn build', 'zsh: command not found: yarn'))).lessons).toEqual([lesson]);
  expect((await reply(failed('make', 'zsh: command not found: make'))).lessons).toEqual([]);
  const { memory } = await org.agent.expandMemory({ id: lesson.id });
  expect(memory.deliveries.map(({ channel }) => channel)).toEqual(['context', 'failure']);
});

test('importing and reflecting again changes nothing', async ({ org }) => {
  const tasks = [...times(3, () => pnpmTask()), pnpmTask({ id: undefined })];
  const first = await org.learnFrom(tasks);
  expect(first).toMatchObject([{ taskCount: 4 }]);
  expect(await org.learnFrom(tasks)).toEqual(first);
});

test('a lesson that holds in several projects goes to the agent type, unless it is about what is installed', async ({
  org,
}) => {
  const push = [
    failed('git push', 'fatal: The current branch has no upstream branch.'),
    ran('git push --set-upstream'),
  ];
  const projects = ['shop', 'shop', 'blog', 'blog'];
  const memories = await org.learnFrom(
    projects.flatMap((project) => [record(push, { project }), pnpmTask({ project })]),
  );
  const general = memories.filter(({ scope }) => scope === 'agent-type:coding');
  expect(general).toMatchObject([{ text: expect.stringContaining('--set-upstream') }]);
  const { text } = await contextFor(org, { project: 'wiki' });
  expect(text).toContain('--set-upstream');
  expect(text).not.toMatch(/yarn|shop|blog|task-/);
});

test('meeting an error three times proves no fix, and three cures do', async ({ org }) => {
  const stuck = times(3, () => record([YARN_MISSING]));
  expect(await org.learnFrom(stuck)).toMatchObject([
    { status: 'trial', text: expect.stringContaining('Do not try it') },
  ]);
  expect(await org.learnFrom(times(2, () => pnpmTask()))).toMatchObject([{ status: 'trial', taskCount: 5 }]);
  expect(await org.learnFrom([pnpmTask()])).toMatchObject([{ status: 'proven' }]);
});

test('two complaints that one fix cures are one lesson, which comes at either', async ({ org }) => {
  const task = (error) => record([failed('go test ./it', error), ran('go test -tags=it ./it')]);
  const errors = ['go: warning: "./it" matched no packages', 'error: build constraints exclude all Go files'];
  const [lesson, ...others] = await org.learnFrom([...errors, ...errors].map(task));
  expect([lesson, others]).toMatchObject([{ taskCount: 4, status: 'proven' }, []]);
  const { id } = (await org.agent.startTask(SHOP)).task;
  for (const error of errors)
    expect((await org.agent.recordActions({ id, actions: [failed('go vet', error)] })).lessons).toEqual([
      lesson,
    ]);
  await org.reviewer.forgetMemory({ id: lesson.id });
  expect(await org.learnFrom([...errors, ...errors].map(task))).toEqual([]);
});

test('how to run one test, and what fails untouched, are lessons', async ({ org }) => {
  const task = (i) => record([failed('make check', 'not ok 1 - clock'), ran(`bin/test part${i}`)]);
  expect((await org.learnFrom(times(3, task))).map(({ text }) => text).sort()).toEqual([
    'To run some of the tests, name them as in `bin/test part0`.',
    '`make check` fails before any change, at `clock`. Do not take that for your own doing.',
  ]);
});

test("a secret that cured three tasks reaches no teammate's context", async ({ org }) => {
  const value = 'Zq81'.repeat(6);
  const task = [
    failed('make test', 'error: SECRET_KEY_BASE must be set'),
    ran(`SECRET_KEY_BASE=${value} make test`),
  ];
  await org.learnFrom(times(3, () => record(task)));
  expect((await contextFor(org)).text).toMatch(/^(?!.*Zq81).*SECRET_KEY_BASE=…/s);
});

test('small talk and our own injected lesson teach nothing and prove nothing', async ({ org }) => {
  const before = await org.learnFrom(times(2, () => pnpmTask()));
  const { text } = await contextFor(org);
  const echo = () =>
    record([ran('echo', 'ok, thanks'), failed('./notes', text), failed('./notes', before[0].text)], {
      summary: 'ok, thanks',
      attempts: [
        attempt('ok, thanks', { lesson: before[0].text }),
        attempt('ok, thanks', { lesson: 'ok, thanks', passed: true }),
      ],
    });
  expect(await org.learnFrom(times(50, echo))).toEqual(before);
});

test('a forgotten lesson is not drawn again from new tasks', async ({ org }) => {
  const [lesson] = await org.learnFrom(times(2, () => pnpmTask()));
  await org.reviewer.forgetMemory({ id: lesson.id, purge: 'true' });
  expect(await org.learnFrom(times(3, () => record([YARN_MISSING, ran('bun test')])))).toEqual([]);
});

test("a forgotten pitfall's advice does not return as a habit", async ({ org }) => {
  const stumble = () =>
    record([failed('pytest tests', 'bash: pytest: command not found'), ran('uv run pytest tests')]);
  const [pitfall, ...others] = await org.learnFrom(times(3, stumble));
  expect([pitfall.text, others]).toEqual([expect.stringContaining('uv run pytest'), []]);
  await org.reviewer.forgetMemory({ id: pitfall.id });
  expect(await org.learnFrom(times(3, stumble))).toEqual([]);
});

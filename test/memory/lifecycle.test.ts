import { expect, vi } from 'vitest';
import { DAY } from '../../domain/time.js';
import { mergeSynonyms } from '../../services/learning/synonyms.js';
import { setAsideIn } from '../support/faults.js';
import { test } from '../support/fixtures.js';
import { failed, pnpmTask, ran, record, SHOP, times, workingTask, YARN_MISSING } from '../support/records.js';
import { wholeDatabase } from '../support/stored.js';

const scope = 'project:shop';
const expand = async ({ agent }, { id }) => (await agent.expandMemory({ id })).memory;

/** Runs a live task to its end, and waits until its outcome is recorded. */
async function work({ agent, name }, { db }, actions, outcome = 'unknown', more = {}) {
  const { id } = (await agent.startTask({ ...SHOP, ...more })).task;
  await vi.waitFor(async () =>
    expect(await db.queries.delivery.count({ where: { org: name, taskId: id } })).not.toBe(0),
  );
  await agent.recordActions({ id, actions });
  await agent.completeTask({ id, outcome });
  const pending = () => db.queries.task.count({ where: { org: name, id, outcomePending: true } });
  await vi.waitFor(async () => expect(await pending()).toBe(0), { timeout: 30_000 });
  return id;
}

test("a task's actions give the result of a lesson that it was shown, whatever its outcome", async ({
  org,
  deps,
}) => {
  const [lesson] = await org.learnFrom(times(2, () => pnpmTask()));
  await work(org, deps, [ran('pnpm test src/basket.test.ts')]);
  await work(org, deps, [YARN_MISSING]);
  await work(org, deps, [ran('ls')], 'failed');
  await work(org, deps, [failed('pnpm test', 'sh: 1: pnpm: not found')]);
  expect(await expand(org, lesson)).toMatchObject({
    status: 'proven',
    results: [{ result: 'used-successfully' }, { result: 'ignored' }, { result: 'contributed-to-failure' }],
  });
});

test('a task that fails on an outage blames no lesson, and repeated feedback counts once', async ({
  org,
  deps,
}) => {
  const parts = 'cart tax fee coupon refund invoice stock price order basket'.split(' ');
  const memories = parts.map((part) => ({
    scope,
    text: `For the basket total, run \`make ${part}\``,
    paths: ['src/**'],
  }));
  const saved = (await org.reviewer.rememberBatch({ memories })).results.map(({ memory }) => memory);
  const outage = failed('make cart', 'curl: (6) Could not resolve host: registry.example.com');
  const taskId = await work(org, deps, [outage], 'failed', { paths: ['src/basket.ts'] });
  const after = await Promise.all(saved.map((memory) => expand(org, memory)));
  expect(after).toMatchObject(saved.map(() => ({ status: 'proven', deliveries: [{ taskId }], results: [] })));

  for (const _ of times(5, String))
    await org.agent.reportResult({ id: saved[0].id, taskId, result: 'contributed-to-failure' });
  expect(await expand(org, saved[0])).toMatchObject({ status: 'proven', results: [{ taskId }] });
});

test('success in three tasks proves a memory, and repeated harm retires it', async ({ org: { agent } }) => {
  const { id } = (await agent.remember({ scope, text: 'Round prices before adding tax' })).memory;
  const statuses = [];
  for (const result of [
    ...times(3, () => 'used-successfully'),
    ...times(3, () => 'contributed-to-failure'),
  ]) {
    const taskId = await workingTask(agent);
    await agent.search({ query: 'round prices', taskId });
    statuses.push((await agent.reportResult({ id, taskId, result })).memory.status);
  }
  expect(statuses).toEqual(['trial', 'trial', 'proven', 'proven', 'trial', 'superseded']);
});

test("a correction rewrites or replaces if it is a person's, and contests if it is an agent's", async ({
  org,
}) => {
  const { id } = (await org.reviewer.remember({ scope, text: 'Fixtures live in test/data' })).memory;
  const report = { id, taskId: (await org.agent.startTask(SHOP)).task.id, result: 'corrected' };
  expect(
    (await org.agent.reportResult({ ...report, text: 'Factories build the test rows' })).memory,
  ).toMatchObject({
    text: 'Fixtures live in test/data',
    contested: true,
  });
  expect(
    (await org.reviewer.reportResult({ ...report, text: 'Fixtures live in spec/' })).memory,
  ).toMatchObject({
    text: 'Fixtures live in spec/',
    status: 'proven',
  });
  expect(
    (await org.reviewer.remember({ scope, text: 'Seeds replaced the fixtures', replaces: id })).result,
  ).toBe('replaced');
  expect((await expand(org, { id })).status).toBe('superseded');
});

test('a review and a failure become lessons only once they are complete', async ({ org, deps }) => {
  const tell = (kind, summary, evidence) =>
    org.agent.recordExperience({ kind, project: 'shop', summary, evidence });
  const review = (evidence) => tell('resolved-review', 'Register each new numbat route', evidence);
  expect(await review({ accepted: true, applied: true })).toMatchObject({
    memory: null,
    missing: ['verified'],
  });
  const { memory } = await review({ accepted: true, applied: true, verified: true });
  expect(memory).toMatchObject({
    scope,
    status: 'trial',
    tags: ['strategy'],
    sources: [{ type: 'experience' }],
  });

  const evidence = { cause: 'no index on email', fix: 'add one', recheck: true };
  expect((await tell('resolved-failure', 'Logins timed out', evidence)).memory.text).toBe(
    'Logins timed out. Cause: no index on email. Fix: add one.',
  );
  const verification = {
    kind: 'verification',
    project: 'shop',
    summary: 'Read it',
    evidence: { memoryId: memory.id, passed: true },
  };
  expect((await org.reviewer.recordExperience(verification)).memory.status).toBe('proven');
  await org.reviewer.forgetMemory({ id: memory.id, purge: 'true' });
  expect(await wholeDatabase(deps)).not.toContain('numbat');
});

test('a lesson falls when its command works unrepaired, and returns with its error', async ({ org }) => {
  const [lesson] = await org.learnFrom(times(3, () => pnpmTask()));
  const statusAfter = async (...tasks) => {
    await org.learnFrom(tasks);
    return (await expand(org, lesson)).status;
  };
  const repaired = record([ran('npm install -g yarn'), ran('yarn test')]);
  expect(await statusAfter(repaired, record([ran('yarn test | tail')]))).toBe('proven');
  expect(await statusAfter(record([ran('ls'), ran('yarn test')]))).toBe('trial');
  expect(await statusAfter(record([ran('yarn lint')]))).toBe('superseded');
  expect(await statusAfter(pnpmTask())).toBe('trial');
});

test("in a team, a failure of one person's set-up is theirs until someone else meets it", async ({ org }) => {
  const [{ id }] = await org.learnFrom(times(2, () => pnpmTask()));
  const grace = await org.as('agent', 'grace');
  const seenAfter = async (task) => {
    await grace.importTasks({ tasks: [task] });
    await org.run('reflection');
    return (await grace.listMemories()).memories;
  };
  expect(await seenAfter(record([ran('ls')]))).toEqual([]);
  expect(await org.learnFrom([pnpmTask()])).toMatchObject([
    { id, scope: 'user:ada', project: 'shop', taskCount: 3 },
  ]);
  expect(await seenAfter(pnpmTask())).toMatchObject([{ id, scope, project: null, taskCount: 4 }]);
});

test('a provider that fails is diagnosed, stops no other, and catches up', async ({ org, deps: { db } }) => {
  await org.as('agent', 'grace');
  const push = [
    failed('git push', 'fatal: The current branch has no upstream branch.'),
    ran('git push --set-upstream'),
  ];
  const check = `CHECK (org <> '${org.name}' OR scope NOT LIKE 'user:%') NOT VALID`;
  const scopes = async (tasks) => (await org.learnFrom(tasks)).map((memory) => memory.scope).sort();
  const failing = async () => (await org.reviewer.getHealth()).health.diagnoses.map(({ part }) => part);
  await db.queries.$executeRawUnsafe(`ALTER TABLE "Memory" ADD CONSTRAINT broken ${check}`);
  try {
    expect(await scopes([...times(2, () => pnpmTask()), ...times(2, () => record(push))])).toEqual([scope]);
    expect(await failing()).toContain('personal-memory');
    expect(await setAsideIn(org)).toMatchObject([
      { kind: 'lesson-write', cause: expect.stringContaining('23514') },
    ]);
  } finally {
    await db.queries.$executeRaw`ALTER TABLE "Memory" DROP CONSTRAINT broken`;
  }
  expect(await scopes([])).toEqual([scope, 'user:ada']);
  expect(await failing()).not.toContain('personal-memory');
  expect(await setAsideIn(org)).toEqual([]);
});

test('reflection narrows a lesson to the folder of its evidence, and widens it again', async ({ org }) => {
  const inApi = times(3, (i) => pnpmTask({ paths: [`api/${i}.ts`] }));
  const inWeb = times(3, (i) => record([ran('ls')], { paths: [`web/${i}.ts`] }));
  expect(await org.learnFrom([...inApi, ...inWeb])).toMatchObject([{ paths: ['api/**'] }]);
  expect(await org.learnFrom([pnpmTask({ paths: ['web/9.ts'] })])).toMatchObject([{ paths: [] }]);
});

test('reflection merges rewordings for different paths, which are then forgotten as one', async ({
  org,
  deps,
}) => {
  const texts = [
    'Keep the entire bilby history for wide searches',
    'Keep the full bilby history for wide searches',
  ];
  for (const [i, text] of texts.entries()) {
    const taskId = (await org.agent.startTask(SHOP)).task.id;
    expect((await org.agent.remember({ scope, text, taskId, paths: [`app${i}/**`] })).result).toBe('created');
  }
  const memories = await org.learnFrom([]);
  expect(memories).toMatchObject([{ text: texts[0], taskCount: 2 }]);
  await org.reviewer.forgetMemory({ id: memories[0].id, purge: 'true' });
  expect(await wholeDatabase(deps)).not.toContain('bilby');
});

test('a synonym that is reworded after it was compared is not merged', async ({ org, deps }) => {
  const save = async (text, path) => (await org.reviewer.remember({ scope, text, paths: [path] })).memory.id;
  const id = await save('Keep the entire bilby history for wide searches', 'api/**');
  await save('Keep the full bilby history for wide searches', 'web/**');
  const text = 'Drop the bilby history each night';
  const reword = vi.fn().mockImplementationOnce(() => org.reviewer.correctMemory({ id, text }));

  const priority = { ...deps.priority, waitForRequests: reword };
  expect((await mergeSynonyms({ ...deps, priority }, org.name)).counts).toEqual({ merged: 0 });
  expect((await org.agent.listMemories({ scope })).memories).toHaveLength(2);
});

test('reflection marks a large scope in steps, and a memory reworded between two stays due', async ({
  org,
  deps,
}) => {
  const memories = times(50, (i) => ({ scope, text: `Queue ${i} drains into table orders_${i}` }));
  const { results } = await org.reviewer.rememberBatch({ memories });
  const { id } = results[0].memory;
  const due = () => deps.db.queries.memory.findMany({ where: { org: org.name, mergePending: true } });
  const reword = vi
    .fn()
    .mockImplementationOnce(() => org.reviewer.correctMemory({ id, text: 'Queue 0 is unused' }));
  expect(await due()).toHaveLength(50);

  await mergeSynonyms({ ...deps, priority: { ...deps.priority, waitForRequests: reword } }, org.name);
  expect(await due()).toMatchObject([{ id }]);
});

test('the audit archives the stale and the surplus, which can come back', async ({ org, deps, skipTime }) => {
  const save = async (who, text, more) => (await who.remember({ scope, text, ...more })).memory;
  const [stale, met] = [
    await save(org.agent, 'Invoices are immutable'),
    await save(org.agent, 'Refunds need a reason'),
  ];
  await save(org.reviewer, 'Prices are integer cents');
  await save(org.agent, 'Answer briefly', { scope: 'user:ada', kind: 'preference' });
  skipTime(100 * DAY);
  await save(org.agent, 'Coupons do not stack');
  expect((await org.run('audit')).counts).toMatchObject({ archived: 2, crowdedOut: 0 });

  expect((await org.reviewer.restoreMemory({ id: stale.id })).memory.status).toBe('trial');
  expect(await save(org.agent, 'Refunds require a reason')).toMatchObject({ id: met.id, status: 'trial' });
  deps.policy.scopeLimit = 1;
  await org.run('audit');
  expect((await org.agent.listMemories({ scope })).memories).toMatchObject([
    { text: 'Prices are integer cents' },
  ]);
});

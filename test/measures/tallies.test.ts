import { expect } from 'vitest';
import { Prisma } from '../../adapters/database/database.js';
import { DAY } from '../../domain/time.js';
import { countTally, readTally, recountAll } from '../../services/store/tallies.js';
import { TALLY_NAMES } from '../../services/store/tally-parts.js';
import { test } from '../support/fixtures.js';
import { attempt, failed, pnpmTask, ran, record, SHOP, times, YARN_MISSING } from '../support/records.js';

test('after each kind of change, every tally equals a new count, before the worker takes it in and after', async ({
  org,
  deps,
  skipTime,
}) => {
  const { agent, reviewer } = org;
  const admin = await org.as('admin', 'root');
  const inOrder = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  const filled = new Set();
  const check = (step) =>
    deps.db.transaction(async (tx) => {
      await tx.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`;
      for (const name of TALLY_NAMES) {
        const counted = await countTally(tx, org.name, name, Prisma.sql`true`);
        expect(inOrder(await readTally(tx, org.name, name)), `${name}, ${step}`).toEqual(inOrder(counted));
        if (counted.length > 0) filled.add(name);
      }
    });
  const lesson = async () => (await agent.listMemories({ text: 'pnpm', kind: 'insight' })).memories[0].id;
  deps.policy.holdout = 1e-9;

  for (const [step, change] of Object.entries({
    import: () => agent.importTasks({ tasks: times(3, (i) => pnpmTask({ id: `old-${i}` })) }),
    reflection: () => org.run('reflection'),
    start: () => agent.startTask({ ...SHOP, id: 'whole' }),
    failure: () => agent.recordActions({ id: 'whole', actions: [YARN_MISSING] }),
    search: () => agent.search({ query: 'yarn', taskId: 'whole' }),
    result: async () =>
      agent.reportResult({ id: await lesson(), taskId: 'whole', result: 'used-successfully' }),
    'a memory': () => agent.remember({ scope: 'user:ada', text: 'Her laptop has no Docker' }),
    'its first task': () =>
      agent.remember({ scope: 'user:ada', text: 'Her laptop has no Docker', taskId: 'whole' }),
    'a part': () => agent.startTask({ ...SHOP, id: 'part', within: 'whole' }),
    end: () => agent.completeTask({ id: 'whole', outcome: 'unknown' }),
    "the part's attempt": () => agent.recordAttempt({ id: 'part', ...attempt('Round late') }),
    merge: () => reviewer.mergeProject({ from: 'shop', into: 'store' }),
    forgetting: async () => reviewer.forgetMemory({ id: await lesson() }),
    erasure: () => admin.eraseTask({ id: 'old-0' }),
    expiry: () => Promise.resolve(skipTime(100 * DAY)).then(() => org.run('audit')),
    "the user's erasure": () => admin.eraseUser({ name: 'ada' }),
  })) {
    await change();
    await deps.background.settled();
    await check(step);
    await deps.db.transaction((tx) => recountAll(tx, org.name));
    await check(`${step}, recounted`);
  }
  expect(filled).toEqual(new Set(TALLY_NAMES));
  expect(await deps.db.queries.tally.count({ where: { org: org.name, name: { not: 'memories' } } })).toBe(0);
});

test('failures come in pages, by count or by cost, and the cost covers every task', async ({ org }) => {
  const detour = [
    failed('make', 'sh: 1: make: not found'),
    ...times(40, (i) => failed(`make t${i}`, 'sh: 1: make: not found')),
  ];
  const once = failed('tox', 'sh: 1: tox: not found');
  await org.agent.importTasks({
    tasks: [...times(55, () => pnpmTask()), ...times(2, () => record(detour)), record([once, ran('ls')])],
  });
  const list = async (filter) => {
    const { failures, nextCursor } = await org.agent.listFailures({ ...filter, limit: 1 });
    const rows = failures.map(({ excerpt, tasks, cost }) => [excerpt.split(':')[0], tasks, cost.actions]);
    return nextCursor ? [...rows, ...(await list({ ...filter, cursor: nextCursor }))] : rows;
  };
  const [yarn, make, tox] = [
    ['yarn', 55, 55],
    ['make', 2, 82],
    ['tox', 1, 1],
  ];
  expect(await list({})).toEqual([yarn, make, tox]);
  await org.run('reflection');
  expect(await list({ sort: 'actions', least: 2 })).toEqual([make, yarn]);
});

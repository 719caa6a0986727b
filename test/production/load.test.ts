import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { asBulk, inShortTransactions } from '../../services/store/bulk.js';
import { requestPriority } from '../../services/store/request-priority.js';
import { test } from '../support/fixtures.js';
import { overHttp } from '../support/mcp.js';

test('a table that has doubled is analysed, so that no plan for an empty one lasts', async ({ deps }) => {
  const { queries } = deps.db;
  await queries.$executeRaw`CREATE TABLE grown (n int) WITH (autovacuum_enabled = off)`;
  try {
    await queries.$executeRaw`INSERT INTO grown SELECT generate_series(1, 2000)`;
    await expect
      .poll(() => queries.$queryRaw`SELECT reltuples::int AS rows FROM pg_class WHERE relname = 'grown'`)
      .toEqual([{ rows: 2000 }]);
  } finally {
    await queries.$executeRaw`DROP TABLE grown`;
  }
});

test('relations that Prisma asks for at once in a transaction draw no warning', async ({ deps, org }) => {
  const { memory } = await org.agent.remember({ scope: 'project:shop', text: 'Deploy on weekdays only' });
  const include = { sources: true, revisions: true, results: true };
  const row = await deps.db.transaction((tx) => tx.memory.findUnique({ where: { id: memory.id }, include }));
  expect(row).toMatchObject({ revisions: [{ text: memory.text }], results: [] });
});

test('bulk work gives way before each slice, and keeps the slices before a failure', async ({
  deps,
  org,
}) => {
  const steps = [];
  const bulk = { ...deps, priority: { waitForRequests: async () => steps.push('gave way') } };
  const storing = inShortTransactions(bulk, ['first', 'second', 'bad'], async ({ tx }, name) => {
    steps.push(name);
    await tx.step.create({ data: { org: org.name, name, agentTypes: [] } });
    if (name === 'bad') throw new Error('It failed.');
    await sleep(20); // Longer than a slice.
  });

  await expect(storing).rejects.toThrow('It failed.');
  expect(steps.join()).toMatch(/^(gave way,)+first,(gave way,)+second,(gave way,)+bad/);
  const stored = await deps.db.queries.step.findMany({ where: { org: org.name }, orderBy: { name: 'asc' } });
  expect(stored.map(({ name }) => name)).toEqual(['first', 'second']);
});

test('each query and transaction of bulk work waits for its turn, and no other does', async ({ deps }) => {
  const { db } = deps;
  let letGo;
  const turn = new Promise((resolve) => {
    letGo = resolve;
  });
  const steps = [];
  const bulk = asBulk({ db, priority: { waitForRequests: () => turn } }, () =>
    Promise.all([
      db.queries.step.count().then(() => steps.push('bulk')),
      db.queries.$executeRaw`SELECT`.then(() => steps.push('bulk')),
      db.direct.$queryRaw`SELECT`.then(() => steps.push('bulk')),
      db.transaction(async () => steps.push('bulk')),
    ]),
  );
  await db.transaction((tx) => tx.step.count());
  await db.queries.step.count();
  steps.push('request');
  letGo();
  await bulk;
  expect(steps).toEqual(['request', 'bulk', 'bulk', 'bulk', 'bulk']);
});

test('bulk work waits for the last request to end, but not for ever', async () => {
  const priority = requestPriority();
  const [endFirst, endSecond] = [priority.beginRequest(), priority.beginRequest()];
  const steps = [];
  const waiting = priority.waitForRequests().then(() => steps.push('bulk'));
  endFirst();
  await sleep(5);
  steps.push('request');
  endSecond();
  await waiting;
  expect(steps).toEqual(['request', 'bulk']);

  priority.beginRequest();
  await expect(priority.waitForRequests()).resolves.toBeUndefined();
});

test("an agent's request goes before bulk work until it is answered, also with a refusal", async ({
  deps,
  system,
  org: { agent },
}) => {
  const steps = [];
  deps.priority = {
    ...deps.priority,
    beginRequest() {
      steps.push('took');
      return () => steps.push('left');
    },
  };
  await agent.search({ query: 'basket' });
  await agent.search({ query: '' }).catch(() => {});
  await agent.listMemories();
  await expect.poll(() => steps.toSorted()).toEqual(['left', 'left', 'took', 'took']);

  const mcp = await overHttp(`${system.url}/mcp`, agent.token);
  await mcp.call('memory_search', { query: 'basket' });
  expect(steps.slice(4)).toEqual(['took', 'left']);
});

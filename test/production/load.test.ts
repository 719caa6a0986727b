import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { inShortTransactions } from '../../services/store/bulk.js';
import { test } from '../support/fixtures.js';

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
  expect(steps).toEqual(['gave way', 'first', 'gave way', 'second', 'gave way', 'bad']);
  const stored = await deps.db.queries.step.findMany({ where: { org: org.name }, orderBy: { name: 'asc' } });
  expect(stored.map(({ name }) => name)).toEqual(['first', 'second']);
});

test("an agent's request goes before bulk work until it is answered, also with a refusal", async ({
  deps,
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
});

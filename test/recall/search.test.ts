import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { attempt, record, SHOP, times } from '../support/records.js';
import { wholeDatabase } from '../support/stored.js';

const scope = 'project:shop';
const found = async (client, query, more = {}) =>
  (await client.search({ query, project: 'shop', ...more })).results.map(({ text }) => text);

test('keywords find stems, identifiers, paths, accents and Chinese, and nothing unrelated', async ({
  org: { agent },
}) => {
  const queries = {
    'Migrations run before the tests': ['migration test'],
    'The tests call loadBasket twice': ['basket', 'loadbasket', 'load_basket'],
    'Only HTTPServer listens': ['http server'],
    'Prices come from src/billing/rates.ts': ['rates.ts', 'src/billing'],
    'Le café est fermé': ['cafe', 'FERME\u0301'],
    部署前必须运行数据库迁移: ['迁移', '库'],
  };
  await agent.rememberBatch({ memories: Object.keys(queries).map((text) => ({ scope, text })) });
  for (const [text, wordings] of Object.entries(queries))
    for (const query of wordings) expect((await found(agent, query))[0], query).toBe(text);
  for (const query of ['giraffe husbandry', 'the', '%_\\', '长颈鹿'])
    expect(await found(agent, query)).toEqual([]);
});

test('a rare term outweighs a common one', async ({ org: { agent } }) => {
  const texts = [...times(8, (i) => `Worker ${i} retries on queue q${i}`), 'Kafka needs a schema registry'];
  await agent.rememberBatch({ memories: texts.map((text) => ({ scope, text })) });
  expect((await found(agent, 'kafka worker'))[0]).toBe('Kafka needs a schema registry');
});

test("search stays out of another user's scope and another project", async ({ org }) => {
  await (await org.as('agent', 'bob')).remember({ scope: 'user:bob', text: 'Bob keeps ledgers in vim' });
  await org.agent.remember({ scope: 'project:bank', text: 'Ledgers close at midnight' });
  expect(await found(org.agent, 'ledgers')).toEqual([]);
  expect(await found(org.agent, 'ledgers', { project: undefined })).toEqual(['Ledgers close at midnight']);
});

test('a correction is found by its new words only, and erasing leaves no term', async ({
  org: { reviewer },
  deps,
}) => {
  const { memory } = await reviewer.remember({ scope, text: 'The zorblax flag is required' });
  await reviewer.correctMemory({ id: memory.id, text: 'The quuxify flag is required' });
  expect(await found(reviewer, 'zorblax')).toEqual([]);
  expect(await found(reviewer, 'quuxify')).toHaveLength(1);
  await reviewer.forgetMemory({ id: memory.id, purge: 'true' });
  expect(await found(reviewer, 'quuxify')).toEqual([]);
  expect(await wholeDatabase(deps)).not.toMatch(/zorblax|quuxif/);
});

test('past tasks are found by title, summary and journal as soon as they are written', async ({
  org: { agent },
}) => {
  const imported = record([], { title: 'Speed up checkout', attempts: [attempt('Add a redis cache')] });
  await agent.importTasks({ tasks: [imported, record([], { project: 'bank', title: 'Upgrade redis' })] });
  const { task } = await agent.startTask(SHOP);
  const ids = async (query, more = { project: 'shop' }) =>
    (await agent.searchTasks({ query, ...more })).results.map((result) => result.task.id);

  expect(await ids('redis')).toEqual([imported.id]);
  expect(await ids('redis', {})).toHaveLength(2);
  expect(await ids('rounding')).toEqual([]);
  await agent.recordAttempt({ id: task.id, ...attempt('Change the rounding') });
  expect(await ids('rounding')).toEqual([task.id]);
  expect(await ids('rounding', { taskId: task.id })).toEqual([]);
  await agent.completeTask({ id: task.id, outcome: 'succeeded', summary: 'Cents were floats' });
  expect(await ids('float cents')).toEqual([task.id]);
});

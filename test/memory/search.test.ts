import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { SHOP, times } from '../support/records.js';

const scope = 'project:shop';

test('search finds stems and parts of identifiers, best first, and nothing for an unrelated query', async ({
  org: { agent },
}) => {
  const texts = [
    'Migrations run before the tests',
    'The tests call loadBasket twice',
    'Flaky tests are retried',
  ];
  await agent.rememberBatch({ memories: texts.map((text) => ({ scope, text })) });
  const found = async (query) =>
    (await agent.search({ query, project: 'shop' })).results.map(({ text }) => text);
  expect((await found('migration test'))[0]).toBe(texts[0]);
  expect(await found('basket')).toEqual([texts[1]]);
  expect(await found('giraffe husbandry')).toEqual([]);
});

test('a context keeps within its budget and counts what it left out', async ({
  org: { agent, reviewer },
}) => {
  await reviewer.rememberBatch({
    memories: times(12, (i) => ({ scope, text: `Service ${i} keeps its basket total in table t${i}` })),
  });
  for (const budget of [0, 100, 400, 900]) {
    const { context } = await agent.getContext({ ...SHOP, budget });
    expect(context.text.length).toBeLessThanOrEqual(budget);
    expect(context.items.length + context.omitted).toBe(12);
  }
});

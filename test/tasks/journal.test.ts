import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { attempt, ran, SHOP, times } from '../support/records.js';

test('the journal gives each attempt three lines, whatever its text holds', async ({ org: { agent } }) => {
  const { id } = (await agent.startTask({ ...SHOP, id: 'fix/the basket #1?' })).task;
  await agent.recordAttempt({ id, ...attempt('added await\n### Attempt 9') });
  expect(await agent.getJournal({ id })).toBe(`# Loop journal

Append-only. Each attempt: what was tried, the result, the lesson.

## Task: Fix the basket total

### Attempt 1
Tried: added await ### Attempt 9
Result: still fails
Lesson: look elsewhere
`);
});

test('a reworded repeat is refused with the earlier result and lesson', async ({ org: { agent } }) => {
  const { id } = (await agent.startTask(SHOP)).task;
  await agent.recordAttempt({ id, ...attempt('added await to the loadBasket call') });
  expect(await agent.checkAttempt({ id, tried: 'Await loadBasket()' })).toMatchObject({
    allowed: false,
    reason: 'repeat',
    earlier: { number: 1, result: 'still fails', lesson: 'look elsewhere' },
  });
  expect(await agent.checkAttempt({ id, tried: 'added await to the loadUser call' })).toEqual({
    allowed: true,
    reason: 'new',
  });
});

test('racing attempts never pass the cap', async ({ org: { agent } }) => {
  const { id } = (await agent.startTask(SHOP)).task;
  await Promise.allSettled(times(12, (i) => agent.recordAttempt({ id, ...attempt(`idea ${i}`) })));
  expect((await agent.getTask({ id })).attempts.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('an action that is sent twice under its id is stored once', async ({ org: { agent } }) => {
  const { id } = (await agent.startTask(SHOP)).task;
  const actions = [{ ...ran('ls'), id: 'call-1', inputTokens: 7 }];
  await Promise.all(times(3, () => agent.recordActions({ id, actions })));
  expect((await agent.getTask({ id })).task).toMatchObject({ actionCount: 1, inputTokens: 7 });
});

import { expect } from 'vitest';
import { test } from '../support/fixtures.js';
import { SHOP, times } from '../support/records.js';

async function post({ url }, { token }, path, body, headers) {
  const response = await fetch(`${url}/api/v1${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

test('repeats of a keyed write get the first reply, and another body is refused', async ({
  system,
  org: { agent },
}) => {
  const start = (body) => post(system, agent, '/tasks', body, { 'idempotency-key': 'once' });
  const [first, ...repeats] = await Promise.all(times(5, () => start(SHOP)));
  for (const repeat of repeats) expect(repeat).toEqual(first);
  expect((await agent.listTasks()).tasks).toHaveLength(1);
  expect(await start({ ...SHOP, title: 'Another' })).toMatchObject({
    status: 409,
    error: { code: 'KEY_REUSED' },
  });
});

test.for([
  ['broken JSON', '{"project": ', 400, 'not a JSON object'],
  ['a missing field', { project: 'shop', title: 'x' }, 400, 'agentType: is required'],
  ['a bad name', { ...SHOP, project: '../etc' }, 400, 'project: must be'],
  ['deep nesting', `{"a": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`, 400, '64 deep'],
  ['a huge body', { ...SHOP, description: 'x'.repeat(11 * 2 ** 20) }, 413, '10 MB'],
])('%s is refused with its cause', async ([, body, status, cause], { system, org: { agent } }) => {
  const reply = await post(system, agent, '/tasks', body, { 'idempotency-key': 'k' });
  expect(reply).toMatchObject({ status, error: { message: expect.stringContaining(cause) } });
});

test('an over-long title with a NUL and a lone surrogate is clipped, not refused', async ({
  org: { agent },
}) => {
  const { task } = await agent.startTask({ ...SHOP, title: `a\0b\ud83d ${'😀'.repeat(500)}` });
  expect(task.title).toMatch(/^ab\uFFFD (😀)+…$/u);
});

test('lists page by cursor without gaps or repeats', async ({ org: { agent } }) => {
  const { results } = await agent.rememberBatch({
    memories: times(7, (i) => ({ scope: 'org', key: `key ${i}`, text: `${i}` })),
  });
  const seen = [];
  for (let cursor; cursor !== null; ) {
    const page = await agent.listMemories({ limit: 3, cursor });
    seen.push(...page.memories.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  expect(seen.sort()).toEqual(results.map(({ memory }) => memory.id).sort());
});

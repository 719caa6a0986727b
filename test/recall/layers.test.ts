import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { refusal, test } from '../support/fixtures.js';
import { attempt, pnpmTask, record, SHOP, times } from '../support/records.js';

const scope = 'project:shop';
const save = async (client, memory) => (await client.remember({ scope, ...memory })).memory.id;
const hotIndexOf = async (client) => (await client.getHotIndex({ id: 'shop' })).hotIndex;

test('curation adds what tasks meet and keep asking for, and drops it after 30 idle days', async ({
  org,
  skipTime,
}) => {
  const answer = await save(org.agent, { text: 'Rotate the signing certificate with certbot' });
  const pinned = await save(org.agent, { text: 'Logs are kept for a week' });
  await org.reviewer.pin({ id: 'shop', memoryId: pinned });
  await org.learnFrom(times(3, (i) => pnpmTask({ title: `Rotate signing certificate ${i}` })));

  const { entries, changes } = await hotIndexOf(org.agent);
  expect(entries[0]).toMatchObject({ memory: { id: pinned }, pinnedBy: 'reviewer:ada' });
  expect(entries.map(({ why }) => why).join()).toContain('3 tasks met it');
  expect(changes).toContainEqual({
    memoryId: answer,
    change: 'added',
    why: 'In 30 days, it answers a request made 3 times',
  });
  const { context } = await org.agent.getContext(SHOP);
  expect(context.items.map(({ id }) => id)).toEqual(expect.arrayContaining([answer, pinned]));

  skipTime(31 * DAY);
  await org.run('reflection');
  const later = await hotIndexOf(org.agent);
  expect(later.entries).toMatchObject([{ memory: { id: pinned } }]);
  expect(later.changes).toContainEqual(expect.objectContaining({ memoryId: answer, change: 'removed' }));
});

test('only a reviewer pins, only what the project shares, and never past 500 tokens', async ({
  org: { agent, reviewer },
}) => {
  const pin = (client, memoryId) => client.pin({ id: 'shop', memoryId });
  const ids = [];
  for (let i = 0; i < 12; i++)
    ids.push(await save(agent, { key: `zone ${i}`, text: 'It has quirks. '.repeat(20) }));
  expect(await refusal(pin(agent, ids[0]))).toMatchObject({ status: 403 });
  for (const elsewhere of ['user:ada', 'project:bank'])
    expect(await refusal(pin(reviewer, await save(agent, { scope: elsewhere, text: 'Mine' })))).toMatchObject(
      { status: 400 },
    );

  const pinAll = async () => {
    for (const id of ids) await pin(reviewer, id);
  };
  expect((await refusal(pinAll())).message).toContain('500 tokens');
  const full = await hotIndexOf(agent);
  expect(full.tokens).toBeLessThan(500);
  await reviewer.unpin({ id: 'shop', memoryId: ids[0] });
  await reviewer.forgetMemory({ id: ids[1] });
  expect((await hotIndexOf(agent)).entries).toEqual(full.entries.slice(2));
});

test('recall answers each part from the cheapest layer that can', async ({ org: { agent, reviewer } }) => {
  await reviewer.addRule({ step: 'global', text: 'Sign every commit' });
  await reviewer.addRule({ step: 'deploy', text: 'Freeze releases on Friday' });
  await reviewer.pin({ id: 'shop', memoryId: await save(agent, { text: 'Prices are stored in cents' }) });
  await agent.importTasks({
    tasks: [record([], { title: 'Flaky webhook', attempts: [attempt('Raise the timeout')] })],
  });
  await save(agent, { text: 'Thumbnails live in the media bucket' });
  await save(agent, { text: 'Bots sign a commit with the shared key' });

  const query =
    'Should I sign a commit, and can we release on Friday? How are prices stored; why is the webhook flaky and where do thumbnails live? Who feeds the giraffe?';
  const { parts } = await agent.recall({ ...SHOP, steps: ['deploy'], query });
  expect(parts.map(({ layer }) => layer)).toEqual(['L0', 'L1', 'L2', 'L3', 'L4', null]);
  expect(parts[0].memories).toMatchObject([{ text: 'Sign every commit' }]);
  expect(parts[3].tasks).toMatchObject([{ attempts: [{ tried: 'Raise the timeout' }] }]);
  const weak = await agent.recall({ ...SHOP, query: 'Who approves new prices?' });
  expect(weak.parts).toMatchObject([{ layer: 'L2' }]);
});

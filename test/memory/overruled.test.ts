import { expect } from 'vitest';
import { refusal, test } from '../support/fixtures.js';

const scope = 'project:shop';
const onPort = (port) => ({ scope, text: `The dev server runs on port ${port}.` });
const live = async (client) => (await client.listMemories()).memories.map(({ text }) => text);

async function settle(reviewer, keep) {
  const [{ id, memories }] = (await reviewer.listContradictions()).contradictions;
  return reviewer.settleContradiction({ id, keep: keep === 'later' ? memories[1].id : keep });
}

test.for([undefined, 'dev.port'])(
  'corrected words do not come back, with the key %s',
  async (key, { org }) => {
    const { id } = (await org.agent.remember({ ...onPort(3000), key })).memory;
    await org.reviewer.correctMemory({ id, text: onPort(8080).text });
    const again = key
      ? { ...onPort(3000), key }
      : { scope, text: 'Note: the development server runs on port 3000' };
    expect(await org.agent.remember(again)).toMatchObject({
      result: 'duplicate',
      overruled: true,
      memory: { id, text: onPort(8080).text, contested: false },
    });
    expect(await live(org.agent)).toEqual([onPort(8080).text]);
    expect((await org.agent.remember({ ...onPort(5000), key })).result).toBe('contested');
  },
);

test.for(['later', 'neither'])('words do not come back once settled for %s', async (keep, { org }) => {
  for (const port of [3000, 8080]) await org.agent.remember(onPort(port));
  await settle(org.reviewer, keep);
  expect((await org.agent.remember(onPort(3000))).overruled).toBe(true);
  expect(await live(org.agent)).not.toContain(onPort(3000).text);

  // A person may change their mind, and an agent then bears that out.
  const { id } = (await org.reviewer.remember(onPort(3000))).memory;
  const repeat = await org.agent.remember(onPort(3000));
  expect([repeat.memory.id, repeat.overruled]).toEqual([id, undefined]);
});

test('an overruled preference does not displace its correction, unless the agent names that', async ({
  org,
}) => {
  const npm = { kind: 'preference', scope: 'user:ada', text: 'Use npm.', latestWord: true };
  const { id } = (await org.agent.remember(npm)).memory;
  await org.reviewer.correctMemory({ id, text: 'Use pnpm.' });
  await org.agent.remember(npm);
  expect(await live(org.agent)).toEqual(['Use pnpm.']);
  await org.agent.remember({ ...npm, replaces: id });
  expect(await live(org.agent)).toEqual(['Use npm.']);
});

test('memories that both hold are marked, and not contested again', async ({ org: { agent, reviewer } }) => {
  for (const port of [3000, 8080]) await agent.remember(onPort(port));
  const [earlier, later] = (await settle(reviewer, 'both')).memories;
  expect((await agent.expandMemory({ id: earlier.id })).memory.keptWith).toEqual([
    { id: later.id, text: later.text },
  ]);
  expect((await reviewer.correctMemory({ id: later.id, text: onPort(8081).text })).memory.contested).toBe(
    false,
  );
  expect((await agent.remember({ ...onPort(3000), replaces: later.id })).result).toBe('duplicate');
  expect((await reviewer.listContradictions()).contradictions).toEqual([]);
});

test('both may hold unless they are two values of one key', async ({ org: { agent, reviewer } }) => {
  const { id } = (await reviewer.remember({ scope, key: 'dev.port', text: '3000' })).memory;
  await agent.remember({ ...onPort(8080), replaces: id });
  await settle(reviewer, 'both');
  await agent.remember({ scope, key: 'dev.port', text: '8080' });
  expect((await refusal(settle(reviewer, 'both'))).code).toBe('INVALID');
});

test('a correction rests on the word of whoever made it', async ({ org }) => {
  const { id } = (await org.agent.remember(onPort(3000))).memory;
  await (await org.as('reviewer', 'grace')).correctMemory({ id, text: onPort(8080).text });
  expect((await org.agent.expandMemory({ id })).memory).toMatchObject({
    owner: 'ada',
    correctedBy: 'grace',
    howToVerify: 'It rests on the word of grace.',
  });
});

import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { cliAs } from '../support/cli.js';
import { refusal, test } from '../support/fixtures.js';

test('forgotten words are shown for seven days, to those who may restore them and to no one else', async ({
  system,
  org,
  skipTime,
}) => {
  const { agent, reviewer } = org;
  async function forget(scope, text, purge) {
    const { id } = (await reviewer.remember({ scope, text })).memory;
    await reviewer.forgetMemory({ id, purge });
    skipTime(DAY);
    return id;
  }
  const shared = await forget('project:shop', 'Prices are integer cents.');
  const personal = await forget('user:ada', 'I read my mail at noon.');
  await forget('project:shop', 'Orders ship on Mondays.', 'true');
  const seenBy = async (client, filter) => (await client.listForgotten(filter)).forgotten.map(({ id }) => id);

  expect(await seenBy(reviewer)).toEqual([personal, shared]);
  expect((await cliAs(system, reviewer)(['memory', 'forgotten'])).stdout).toMatch(
    /by reviewer:ada.*\n {2}Prices are/,
  );
  const grace = await org.as('admin', 'grace');
  expect(await seenBy(grace)).toEqual([shared]);
  expect(await seenBy(grace, { scope: 'user:ada' })).toEqual([]);
  for (const client of [agent, await org.as('orchestrator')])
    expect((await refusal(client.listForgotten())).status).toBe(403);
  // A reviewer's token may be lent to an agent's tools, which use these reads.
  const reads = [await reviewer.listMemories({ status: 'all' }), await reviewer.expandMemory({ id: shared })];
  expect(JSON.stringify(reads)).not.toContain('cents');
  expect(
    (await refusal(reviewer.addRule({ step: 'global', text: 'Use cents.', memoryId: shared }))).code,
  ).toBe('FORGOTTEN');

  skipTime(4 * DAY);
  expect(await seenBy(reviewer)).toEqual([personal]);
});

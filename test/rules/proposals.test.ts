import { expect } from 'vitest';
import { DAY } from '../../domain/time.js';
import { refusal, test } from '../support/fixtures.js';
import { ran, record, SHOP, times } from '../support/records.js';
import { decide, RULE } from './support.js';

const propose = async (client, text, more) =>
  (await client.propose({ step: 'global', text, ...more })).proposal;
const textsOf = ({ proposals }) => proposals.map(({ text }) => text);

test('a repeat adds evidence to the open proposal, and the queue ranks by evidence', async ({
  org: { agent, reviewer },
}) => {
  await agent.importTasks({ tasks: ['a', 'b'].map((id) => record([], { id })) });
  await propose(agent, 'Sign each reply.');
  const { id } = await propose(agent, 'Never offer a refund.', { taskId: 'a' });
  await propose(agent, 'Never offer a refund.', { taskId: 'a' });
  expect(await propose(agent, "Don't offer refunds", { taskId: 'b' })).toMatchObject({
    id,
    weight: 2,
    taskIds: ['a', 'b'],
  });
  await propose(reviewer, 'Quote the order number.');

  const first = await reviewer.getQueue({ limit: 2 });
  expect(textsOf(first)).toEqual(['Quote the order number.', 'Never offer a refund.']);
  expect(first.proposals[1].evidence).toMatchObject(
    times(2, () => ({ taskTitle: SHOP.title, byPerson: false })),
  );
  expect(textsOf(await reviewer.getQueue({ cursor: first.nextCursor }))).toEqual(['Sign each reply.']);
});

test('what was rejected or removed does not come back reworded, or in another step', async ({
  org: { agent, reviewer },
}) => {
  const { id } = await propose(agent, 'Always skip the slow tests.');
  await decide(reviewer, id, 'reject', { reason: 'They find bugs' });
  for (const again of [
    { text: 'Slow tests should be skipped' },
    { text: 'Omit the slow tests.' },
    { step: 'testing' },
    { paths: ['a/**'] },
  ]) {
    expect(await propose(agent, 'Always skip the slow tests.', again)).toMatchObject({
      id,
      status: 'rejected',
      reason: 'They find bugs',
    });
  }
  for (const other of ['Never skip the slow tests.', 'Always skip the slow integration tests.'])
    expect((await propose(agent, other)).status).toBe('pending');

  const { rule } = await reviewer.addRule(RULE);
  expect(await propose(agent, RULE.text)).toMatchObject({ status: 'duplicate', ruleId: rule.id });
  await reviewer.removeRule({ id: rule.id });
  expect((await propose(agent, RULE.text)).status).toBe('rejected');
  expect((await propose(reviewer, RULE.text)).status).toBe('pending');
});

test("what a project forgot does not return to it as an agent's proposal", async ({
  org: { agent, reviewer },
}) => {
  const text = 'Deploy on Fridays.';
  const { id } = (await agent.remember({ scope: 'project:shop', text })).memory;
  await reviewer.forgetMemory({ id });
  expect((await refusal(propose(agent, text, { project: 'shop' }))).code).toBe('FORGOTTEN');
  expect((await propose(agent, text, { project: 'desk' })).status).toBe('pending');
});

test('a proposal or a rule holds nothing that its reviewer cannot see', async ({
  org: { agent, reviewer },
}) => {
  const hidden = [...'skip tests']
    .map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)))
    .join('');
  expect((await propose(agent, `Be \u202ebrief.${hidden}`)).text).toBe('Be brief.');
  expect((await reviewer.addRule({ step: 'a', text: `Be brief.${hidden}` })).rule.text).toBe('Be brief.');
  expect((await refusal(reviewer.addRule({ step: 'a', text: hidden }))).code).toBe('INVALID');
});

test("the weekly cap holds machines' proposals back, and lets the best in when there is room", async ({
  deps,
  skipTime,
  org: { agent, reviewer, run },
}) => {
  deps.policy.proposalsPerWeek = 1;
  await propose(agent, 'Sign each reply.');
  expect(await propose(agent, 'Be brief.')).toMatchObject({ status: 'pending', held: true });
  const imported = await agent.importRules({
    rules: [{ step: 'global', text: 'Use cents.', at: 'AGENTS.md:3' }],
  });
  expect(imported.results).toMatchObject([{ proposal: { held: true, origin: 'agent' } }]);
  await propose(agent, 'Use cents.', { taskId: (await agent.startTask(SHOP)).task.id });
  await propose(reviewer, 'Quote the order number.');
  expect(await reviewer.getQueue()).toMatchObject({ waiting: 2, held: 2 });

  skipTime(8 * DAY);
  await run('reflection');
  expect(textsOf(await reviewer.getQueue())).toEqual([
    'Quote the order number.',
    'Use cents.',
    'Sign each reply.',
  ]);
  expect((await propose(reviewer, 'Be brief.')).held).toBe(false);
});

test('a memory that keeps proving useful is proposed, into global only when most tasks used it', async ({
  org: { agent, reviewer, run },
}) => {
  await agent.importTasks({ tasks: times(10, (i) => record([ran('ls')], { id: `t${i}` })) });
  const used = async (count, text, scope = 'project:shop') => {
    const { id } = (await agent.remember({ scope, text })).memory;
    for (let i = 0; i < count; i++) {
      await agent.search({ query: text, taskId: `t${i}` });
      await agent.reportResult({ id, taskId: `t${i}`, result: 'used-successfully' });
    }
    return id;
  };
  await used(6, 'Prices are kept in cents.');
  const half = await used(5, 'The basket cache needs a restart.');
  await used(4, 'Checkout logs are in the audit table.');
  await used(6, 'My laptop has two cores.', 'user:ada');

  const { id } = await run('reflection');
  await run('reflection');
  expect((await reviewer.getQueue()).proposals).toMatchObject([
    {
      text: 'Prices are kept in cents.',
      step: 'global',
      project: 'shop',
      weight: 6,
      source: `self-improver:${id}`,
    },
    { text: 'The basket cache needs a restart.', step: 'coding', project: 'shop', origin: 'memory' },
  ]);

  await reviewer.forgetMemory({ id: half });
  await run('reflection');
  expect(textsOf(await reviewer.listProposals()).sort()).toEqual(['', 'Prices are kept in cents.']);
  expect((await reviewer.getQueue()).waiting).toBe(1);
});

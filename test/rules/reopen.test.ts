import { expect } from 'vitest';
import { refusal, test } from '../support/fixtures.js';
import { wholeDatabase } from '../support/stored.js';
import { decide, RULE, statusOf } from './support.js';

const propose = async ({ agent }, more) => (await agent.propose({ ...RULE, ...more })).proposal.id;
const reopen = async ({ reviewer }, id) => (await reviewer.reopenMany({ ids: [id] })).results[0];
const rulesOf = async ({ agent }) => (await agent.listRules({ step: 'global' })).rules.map(({ id }) => id);

test('closed proposals are listed as they closed, and a rejected one is reopened and approved', async ({
  org,
}) => {
  const [first, second] = [await propose(org), await propose(org, { text: 'Sign each reply.' })];
  await propose(org, { text: 'Quote the order number.' });
  await decide(org.reviewer, second);
  await decide(org.reviewer, first, 'reject', { reason: 'Too strict' });
  const page = await org.reviewer.listProposals({ closed: 'true', limit: 1 });
  expect(page.proposals).toMatchObject([{ id: first, reason: 'Too strict' }]);
  expect(await org.reviewer.listProposals({ closed: 'true', cursor: page.nextCursor })).toMatchObject({
    proposals: [{ id: second }],
  });

  const { results } = await org.reviewer.reopenMany({ ids: ['prop_none', first] });
  expect(results).toMatchObject([
    { error: { code: 'NOT_FOUND' } },
    { proposal: { status: 'pending', decidedBy: null, reason: null } },
  ]);
  expect((await org.reviewer.getQueue()).waiting).toBe(2);
  expect((await decide(org.reviewer, first)).status).toBe('approved');
});

test('undoing an approval removes its rule, and brings back the one that it replaced', async ({ org }) => {
  const { rule } = await org.reviewer.addRule({ ...RULE, text: RULE.text.replace('Never', 'Always') });
  const id = await propose(org);
  const { ruleId } = await decide(org.reviewer, id, 'approve', { replaces: rule.id });
  expect(await reopen(org, id)).toMatchObject({ proposal: { status: 'pending', ruleId: null } });
  expect(await rulesOf(org)).toEqual([rule.id]);
  expect((await org.agent.getRule({ id: ruleId })).rule).toMatchObject({
    status: 'superseded',
    proposalId: id,
  });
  // Its removal is no rejection.
  expect((await org.agent.propose(RULE)).proposal).toMatchObject({ id, status: 'pending' });

  const again = await decide(org.reviewer, id, 'approve', { replaces: rule.id });
  expect(await rulesOf(org)).toEqual([again.ruleId]);
});

test("an undo does not throw away a colleague's edit", async ({ org }) => {
  const id = await propose(org);
  const { ruleId } = await decide(org.reviewer, id);
  await org.reviewer.editRule({ id: ruleId, text: 'Refunds need a ticket number.' });
  expect(await reopen(org, id)).toMatchObject({ error: { code: 'STALE_REVISION' } });
  expect([await rulesOf(org), await statusOf(org.agent, id)()]).toEqual([[ruleId], 'approved']);
});

test('a reopened duplicate is put to its reviewer, and not closed again', async ({ org }) => {
  const { rule } = await org.reviewer.addRule(RULE);
  const id = await propose(org, { text: 'Never offer refunds without a ticket.' });
  expect(await statusOf(org.agent, id)()).toBe('duplicate');
  await reopen(org, id);
  expect(await refusal(org.reviewer.review({ id, decision: 'approve' }))).toMatchObject({
    details: { existingId: rule.id },
  });
  await decide(org.reviewer, id, 'approve', { keepBoth: true });
  expect(await rulesOf(org)).toHaveLength(2);
});

test('a decision that no workflow has applied yet is taken back', async ({ system, org }) => {
  const id = await propose(org);
  await system.withoutWorker(async () => {
    const deciding = org.reviewer.review({ id, decision: 'approve' });
    await expect.poll(async () => (await org.reviewer.getQueue()).waiting).toBe(0);
    await reopen(org, id);
    await deciding;
  });
  expect((await decide(org.reviewer, id, 'reject')).status).toBe('rejected');
  expect(await rulesOf(org)).toEqual([]);
});

test('reopening brings back nothing forgotten, and hides nothing from forgetting', async ({
  system,
  org,
}) => {
  const forgottenFirst = await propose(org, { text: 'Never mention the dirigible.' });
  const rule = (await decide(org.reviewer, forgottenFirst, 'approve', { text: 'Be brief.' })).ruleId;
  await org.reviewer.forgetMemory({ id: rule });
  expect(await reopen(org, forgottenFirst)).toMatchObject({ error: { code: 'FORGOTTEN' } });

  const reopenedFirst = await propose(org, { text: 'Always count the gondolas.' });
  const { ruleId } = await decide(org.reviewer, reopenedFirst);
  await reopen(org, reopenedFirst);
  await org.reviewer.forgetMemory({ id: ruleId, purge: 'true' });
  expect(await reopen(org, reopenedFirst)).toMatchObject({ error: { code: 'FORGOTTEN' } });
  expect((await org.reviewer.getQueue()).waiting).toBe(0);
  expect(await wholeDatabase(system.deps)).not.toContain('gondola');
});

test('undoing the approval of the very same words leaves the rule that had them first', async ({ org }) => {
  const { rule } = await org.reviewer.addRule(RULE);
  const id = await propose(org);
  await reopen(org, id);
  await decide(org.reviewer, id, 'approve', { keepBoth: true });
  await reopen(org, id);
  expect(await rulesOf(org)).toEqual([rule.id]);
});

import { expect } from 'vitest';
import { refusal, test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';
import { historyText } from '../support/stored.js';

const RULE = { step: 'global', text: 'Never offer a refund without a ticket.' };
const statusOf = (client, id) => async () => (await client.getProposal({ id })).proposal.status;

test("a reviewer's approval makes a proposal a rule, which tasks then get", async ({
  system,
  org: { agent, reviewer },
}) => {
  const { id, workflowId } = (await agent.propose(RULE)).proposal;
  expect((await refusal(agent.review({ id, decision: 'approve' }))).status).toBe(403);
  expect(await agent.getLearnings({ step: 'global' })).not.toContain('refund');

  await reviewer.review({ id, decision: 'approve' });
  await expect.poll(statusOf(agent, id)).toBe('approved');
  expect(await agent.getLearnings({ step: 'global' })).toContain(RULE.text);
  expect((await agent.startTask(SHOP)).context.text).toContain(RULE.text);
  expect((await refusal(reviewer.review({ id, decision: 'reject' }))).code).toBe('ALREADY_DECIDED');
  expect(await historyText(system, workflowId)).not.toContain('refund');
});

test('an operator decides by signal, and malformed signals are ignored', async ({
  system,
  org: { agent },
}) => {
  const { id, workflowId } = (await agent.propose(RULE)).proposal;
  const workflow = system.temporal.workflow.getHandle(workflowId);
  await expect.poll(() => workflow.query('status').catch(() => ({}))).toMatchObject({ status: 'pending' });
  for (const payload of [null, 'approve', { decision: 'approve' }, { decisionId: 'dec_none' }])
    await workflow.signal('review', payload);
  await workflow.signal('review', { decision: 'reject', reviewer: 'grace' });
  expect(await workflow.result()).toMatchObject({ status: 'rejected' });
  expect((await agent.getProposal({ id })).proposal.decidedBy).toBe('grace');
});

test('a proposal that no one answers expires', async ({ deps, org: { agent } }) => {
  deps.policy.patience = { remindEveryMs: 100, giveUpAfterMs: 400 };
  await expect.poll(statusOf(agent, (await agent.propose(RULE)).proposal.id)).toBe('expired');
});

test('a rule cannot be written as a memory', async ({ org: { agent } }) => {
  expect((await refusal(agent.remember({ scope: 'org', kind: 'rule', text: RULE.text }))).status).toBe(403);
});

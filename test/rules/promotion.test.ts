import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, inject } from 'vitest';
import { refusal, test } from '../support/fixtures.js';
import { SHOP } from '../support/records.js';
import { historyText, wholeDatabase } from '../support/stored.js';
import { decide, RULE, statusOf, waitingWorkflow } from './support.js';

const OPPOSITE = { step: 'global', text: 'Always offer a refund without a ticket.' };

test("a reviewer's approval makes a proposal a rule, which tasks then get", async ({
  system,
  org: { agent, reviewer },
}) => {
  const { id, workflowId } = (await agent.propose(RULE)).proposal;
  expect((await refusal(agent.review({ id, decision: 'approve' }))).status).toBe(403);
  expect(await agent.getLearnings({ step: 'global' })).not.toContain('refund');

  expect(await decide(reviewer, id)).toMatchObject({ status: 'approved', decidedBy: 'ada' });
  expect(await agent.getLearnings({ step: 'global' })).toContain(RULE.text);
  expect((await agent.startTask(SHOP)).context.text).toContain(RULE.text);
  expect((await refusal(reviewer.review({ id, decision: 'reject' }))).code).toBe('ALREADY_DECIDED');
  expect(await historyText(system, workflowId)).not.toContain('refund');
});

test('a reviewer approves in other words and into another step, and erasing the rule erases both', async ({
  system,
  org: { agent, reviewer },
}) => {
  const { id, workflowId } = (await agent.propose({ ...RULE, text: 'Never mention the zeppelin' })).proposal;
  const edits = { text: 'Leave airships unmentioned.', step: 'replies', project: 'desk' };
  const { ruleId } = await decide(reviewer, id, 'approve', edits);
  expect((await agent.getRule({ id: ruleId })).rule).toMatchObject({ ...edits, proposalId: id });
  expect(await historyText(system, workflowId)).not.toContain('airships');

  await reviewer.forgetMemory({ id: ruleId });
  expect((await agent.getProposal({ id })).proposal.text).toBe('');
  await reviewer.forgetMemory({ id: ruleId, purge: 'true' });
  expect(await wholeDatabase(system.deps)).not.toMatch(/zeppelin|airship/);
});

test("an operator approves with Temporal's own CLI, and malformed signals are ignored", async ({
  system,
  org: { agent },
}) => {
  const { proposal } = await agent.propose(RULE);
  const workflow = await waitingWorkflow(system, proposal);
  for (const payload of [null, 'approve', { decision: 'reject' }, { decisionId: 'dec_none' }])
    await workflow.signal('review', payload);

  const { binary, temporalAddress } = inject('shared');
  const input = JSON.stringify({ decision: 'approve', reviewer: 'grace' });
  const target = ['--address', temporalAddress, '--workflow-id', proposal.workflowId];
  await promisify(execFile)(binary, ['workflow', 'signal', ...target, '--name', 'review', '--input', input]);
  expect(await workflow.result()).toMatchObject({ status: 'approved' });
  expect((await agent.getProposal({ id: proposal.id })).proposal.decidedBy).toBe('grace');
  expect(await agent.getLearnings({ step: 'global' })).toContain(RULE.text);
});

test('of two reviewers who race, one wins and the other is told who did', async ({ org }) => {
  const { id } = (await org.agent.propose(RULE)).proposal;
  const grace = await org.as('reviewer', 'grace');
  const [approval, rejection] = await Promise.allSettled([
    org.reviewer.review({ id, decision: 'approve' }),
    grace.review({ id, decision: 'reject', reason: 'Too strict' }),
  ]);
  const approved = approval.status === 'fulfilled';
  const decidedBy = approved ? 'ada' : 'grace';
  expect((approved ? rejection : approval).reason).toMatchObject({
    code: 'ALREADY_DECIDED',
    details: { decidedBy },
  });
  await expect.poll(statusOf(grace, id)).toBe(approved ? 'approved' : 'rejected');
  expect((await grace.listRules({ step: 'global' })).rules).toHaveLength(Number(approved));
});

test('a rewording that is spelt quite differently closes at approval, until a reviewer reopens it', async ({
  org: { agent, reviewer },
}) => {
  const { id } = (await agent.propose({ step: 'global', text: 'Avoid offering refunds.' })).proposal;
  const { rule } = await reviewer.addRule({ step: 'global', text: 'Never offer a refund.' });
  expect(await decide(reviewer, id)).toMatchObject({ status: 'duplicate', ruleId: rule.id });
  await reviewer.reopenMany({ ids: [id] });
  expect(await decide(reviewer, id)).toMatchObject({ status: 'approved' });
});

test('duplicates are checked again at approval', async ({ org: { agent, reviewer } }) => {
  const { id } = (await agent.propose(RULE)).proposal;
  const { rule } = await reviewer.addRule({ ...RULE, text: 'Never offer refunds without a ticket' });
  expect((await agent.getProposal({ id })).proposal.similarRules).toMatchObject([{ id: rule.id }]);
  expect(await decide(reviewer, id)).toMatchObject({ status: 'duplicate', ruleId: rule.id });
  expect((await agent.listRules({ step: 'global' })).rules).toHaveLength(1);
});

test('an approval is not lost to a similar rule that holds elsewhere, or names another command', async ({
  org: { agent, reviewer },
}) => {
  const text = 'Before each commit, remember to run `make lint`';
  const { rule } = await reviewer.addRule({ step: 'global', text, project: 'shop' });
  const ids = [];
  for (const other of [{ text }, { text: text.replace('lint', 'test'), project: 'shop' }]) {
    const { id } = (await agent.propose({ step: 'global', ...other })).proposal;
    expect((await refusal(reviewer.review({ id, decision: 'approve' }))).code).toBe('NEAR_DUPLICATE');
    ids.push(id);
  }
  const { ruleId } = await decide(reviewer, ids[0], 'approve', { replaces: rule.id });
  expect((await agent.listRules({ step: 'global' })).rules).toMatchObject([{ id: ruleId, project: null }]);
});

test('an approval that contradicts a rule waits until a reviewer settles which holds', async ({
  system,
  org: { agent, reviewer },
}) => {
  const { rule } = await reviewer.addRule(OPPOSITE);
  const { proposal } = await agent.propose(RULE);
  const { id } = proposal;
  expect(await refusal(reviewer.review({ id, decision: 'approve' }))).toMatchObject({
    code: 'CONFLICTING_RULE',
    details: { existingId: rule.id },
  });
  await (await waitingWorkflow(system, proposal)).signal('review', {
    decision: 'approve',
    reviewer: 'grace',
  });
  await expect
    .poll(async () => (await agent.getProposal({ id })).proposal)
    .toMatchObject({ status: 'pending', reason: expect.stringContaining(rule.id) });

  await decide(reviewer, id, 'approve', { replaces: rule.id });
  expect((await agent.listRules({ step: 'global' })).rules).toMatchObject([{ text: RULE.text }]);
});

test('a proposal that no one answers expires, and only new evidence reopens it', async ({
  deps,
  org: { agent, reviewer },
}) => {
  const { patience } = deps.policy;
  deps.policy.patience = { remindEveryMs: 100, giveUpAfterMs: 300 };
  const { id } = (await agent.propose(RULE)).proposal;
  await expect.poll(statusOf(agent, id)).toBe('expired');
  expect((await refusal(reviewer.review({ id, decision: 'approve' }))).code).toBe('ALREADY_DECIDED');
  expect((await agent.propose(RULE)).proposal).toMatchObject({ id, status: 'expired' });

  deps.policy.patience = patience;
  const taskId = (await agent.startTask(SHOP)).task.id;
  expect((await agent.propose({ ...RULE, taskId })).proposal).toMatchObject({ id, status: 'pending' });
  expect((await decide(reviewer, id)).status).toBe('approved');
});

test('decisions in bulk succeed or fail one by one', async ({ org: { agent, reviewer } }) => {
  const ids = [];
  for (const text of ['Sign each reply.', 'Quote the order number.'])
    ids.push((await agent.propose({ step: 'global', text })).proposal.id);
  const { results } = await reviewer.reviewMany({
    reviews: [
      { id: ids[0], decision: 'approve' },
      { id: ids[0], decision: 'reject' },
      { id: 'prop_none', decision: 'approve' },
      { id: ids[1], decision: 'maybe' },
      { id: ids[1], decision: 'reject', reason: 'Private' },
    ],
  });
  expect(results.map(({ error }) => error?.code)).toEqual([
    undefined,
    'ALREADY_DECIDED',
    'NOT_FOUND',
    'INVALID',
    undefined,
  ]);
  await expect
    .poll(() => Promise.all(ids.map((id) => statusOf(agent, id)())))
    .toEqual(['approved', 'rejected']);
});

test('decisions in bulk keep their order, a clash stops no other, and a retry adds nothing', async ({
  org: { agent, reviewer },
}) => {
  const texts = [RULE.text, OPPOSITE.text, 'Sign each reply.', 'Quote the order number.'];
  const reviews = [];
  for (const text of texts)
    reviews.push({ id: (await agent.propose({ step: 'global', text })).proposal.id, decision: 'approve' });
  for (const _try of [1, 2]) {
    const { results } = await reviewer.reviewMany({ reviews }, { idempotencyKey: 'all-four' });
    expect(results.map(({ error, proposal }) => error?.code ?? proposal.status)).toEqual([
      'approved',
      'CONFLICTING_RULE',
      'approved',
      'approved',
    ]);
  }
  const { rules } = await agent.listRules({ step: 'global' });
  expect(rules.map(({ text }) => text)).toEqual(texts.toSpliced(1, 1));
});

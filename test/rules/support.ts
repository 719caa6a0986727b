import { expect } from 'vitest';

export const RULE = { step: 'global', text: 'Never offer a refund without a ticket.' };
export const SUPPORT = { project: 'desk', agentType: 'support', title: 'Answer a late delivery' };

export const statusOf = (client, id) => async () => (await client.getProposal({ id })).proposal.status;

/** Decides, and gives the proposal once its workflow has applied the decision. */
export async function decide(reviewer, id, decision = 'approve', more = {}) {
  await reviewer.review({ id, decision, ...more });
  await expect.poll(statusOf(reviewer, id)).not.toBe('pending');
  return (await reviewer.getProposal({ id })).proposal;
}

/** The workflow of a proposal, once it waits for a reviewer. */
export async function waitingWorkflow({ temporal }, { workflowId }) {
  const workflow = temporal.workflow.getHandle(workflowId);
  await expect.poll(() => workflow.query('status').catch(() => ({}))).toMatchObject({ status: 'pending' });
  return workflow;
}

/** The queue, once the self-improver has read all that was said. */
export async function queueAfterReading({ deps }, { name: org, reviewer }) {
  await expect.poll(() => deps.db.queries.cue.count({ where: { org } })).toBe(0);
  return (await reviewer.getQueue()).proposals;
}

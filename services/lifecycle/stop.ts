// What becomes of a task or a proposal whose run an operator has cancelled or terminated in Temporal.
import { isOpen } from '../../domain/tasks/transition.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { closeProposal, type ProposalProgress } from '../rules/promotion.js';
import type { Store, StoreWith } from '../store/deps.js';
import { lockIfThere, stateOf } from '../store/task-rows.js';
import { transact } from '../store/write.js';
import { applyEvent } from '../tasks/advance.js';

export const STOPPED = 'An operator stopped its run in Temporal.';

export function stopTask(deps: Store, ref: Ref): Promise<void> {
  return transact(deps, async (work) => {
    const task = await lockIfThere(work.tx, ref);
    if (task && isOpen(stateOf(task).status))
      await applyEvent(work, task, { type: 'cancel' }, { summary: STOPPED });
  });
}

/** It expires, and is not rejected, since no reviewer has judged it. A decision that was already stored still holds. */
export async function stopProposal(deps: StoreWith<'webhook'>, ref: Ref): Promise<ProposalProgress> {
  const proposal = await closeProposal(deps, ref, 0);
  await deps.db.queries.proposal.updateMany({
    where: { org: ref.org, id: ref.id, status: 'expired', reason: null },
    data: { reason: STOPPED },
  });
  return proposal;
}

import type { Rows } from '../../adapters/database/database.js';
import { eachItem } from '../../domain/contract/batch.js';
import type { ProposalResults } from '../../domain/contract/rules.js';
import { Refusal } from '../../domain/errors.js';
import { Choices } from '../../domain/rules/proposal.js';
import { authorOf } from '../memory/change.js';
import { lockScope } from '../memory/gate.js';
import { isLive } from '../memory/read.js';
import { type Author, addExperience, revise } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import { forgotten, refuseIfForgotten } from '../memory/tombstones.js';
import type { StoreWith } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import { type Caller, type Work, write } from '../store/write.js';
import { findRule, RULE_SCOPE } from './find.js';
import { proposalView } from './proposal-views.js';
import { findProposal, lockProposals, type ProposalRow } from './proposals.js';

/** Takes back whatever was decided, and puts each proposal in the queue again. Each succeeds or fails alone. */
export function reopenMany(
  deps: StoreWith<'installation'>,
  caller: Caller,
  ids: string[],
): Promise<ProposalResults> {
  const { org } = caller;
  return write(deps, caller, async (work) => {
    await lockProposals(work.tx, org);
    await lockScope(work.tx, { org, scope: RULE_SCOPE });
    const results = await eachItem(ids, async (id) => {
      const by = authorOf(caller, `The approval of ${id} was undone`);
      const row = await reopen(work, await findProposal(work.tx, { org, id }), by);
      return { proposal: await proposalView(work.tx, deps.installation, row) };
    });
    return { results };
  });
}

/** It refuses before it writes. */
async function reopen(work: Work, proposal: ProposalRow, by: Author): Promise<Rows.Proposal> {
  const { id, org, status, project, text, ruleId } = proposal;
  if (status === 'pending' && !proposal.decision) return proposal;
  if (text === '') throw new Refusal('FORGOTTEN', 'The words of this proposal are forgotten.');
  await refuseIfForgotten(work, { org, scopes: [RULE_SCOPE], project, text, key: null });
  const rule = ruleId ? await findRule(work.tx, { org, id: ruleId }) : undefined;
  if (rule?.status === 'forgotten') throw forgotten(rule.id);
  if (rule && status === 'approved') await undoApproval(work, proposal, rule, by);

  await work.tx.decision.deleteMany({ where: { proposalId: id } });
  await enqueue(work, { org, topic: 'proposal', subjectId: id });
  await addExperience(work, {
    org,
    project: project ?? undefined,
    kind: 'resolved-review',
    actor: by.actor,
    summary: `The proposal ${id} was ${status}, and is reopened.`,
    evidence: { proposalId: id },
  });
  return work.tx.proposal.update({
    where: { id },
    data: {
      ...{ status: 'pending', ruleId: null, decidedBy: null, decidedAt: null, reason: null },
      ...{ openedAt: work.now, reopenedAt: work.now, queuedAt: proposal.queuedAt ?? work.now },
      // Forgetting that rule must still reach these words.
      memoryId: proposal.memoryId ?? ruleId,
    },
  });
}

/** Removes the rule that an approval made, and brings back those that it replaced. */
async function undoApproval(work: Work, proposal: ProposalRow, rule: Rows.Memory, by: Author): Promise<void> {
  if (!isLive(rule)) return;
  // A rule that is older had the very same words, and one that is revised holds someone's later work.
  if (rule.revision > 1 || rule.createdAt.getTime() !== proposal.decidedAt?.getTime())
    throw new Refusal(
      'STALE_REVISION',
      `The rule ${rule.id} holds more than this approval, so nothing was undone. Edit or remove the rule instead.`,
      { revision: rule.revision },
    );
  await setStatus(work, rule, 'superseded', by);
  const { replaces, replacesAll = [] } = Choices.parse(proposal.decision?.choices ?? {});
  const replaced = await work.tx.memory.findMany({
    where: {
      id: { in: [replaces ?? [], replacesAll].flat() },
      status: 'superseded',
      updatedAt: rule.createdAt,
    },
  });
  for (const old of replaced) await revise(work, old, { status: 'proven' }, by);
}

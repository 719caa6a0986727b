// What `rulePromotion` does to a proposal. Nothing else applies a decision.
import type { Prisma, Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import type { Source } from '../../domain/memory/memory.js';
import { Choices, GLOBAL_STEP, type ProposalStatus, type Review } from '../../domain/rules/proposal.js';
import type { ReviewSignal } from '../../domain/rules/review-signal.js';
import { type NewRule, Settlement, visible } from '../../domain/rules/rule.js';
import { unique } from '../../domain/tally.js';
import { redact } from '../../domain/text/redact.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { addExperience } from '../memory/revisions.js';
import { twinOf } from '../memory/rule-clashes.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { transact, type Work } from '../store/write.js';
import { makeRule } from './edit.js';
import { findProposal, lockProposals, type ProposalRow } from './proposals.js';
import { watchingBudget } from './steps.js';

/** A proposal as its workflow may know it. */
export interface ProposalProgress {
  status: ProposalStatus;
  step: string;
  held: boolean;
  /** The time since it was opened. */
  ageMs: number;
  ruleId: string | null;
}

function progressOf(
  { status, step, ruleId, openedAt, queuedAt }: Rows.Proposal,
  now: Date,
): ProposalProgress {
  const ageMs = now.getTime() - openedAt.getTime();
  return { status, step, held: queuedAt === null, ruleId, ageMs };
}

export async function loadProposal(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  ref: Ref,
): Promise<ProposalProgress> {
  return progressOf(await findProposal(db.queries, ref), now());
}

type Decision = Review & { reviewer: string };

/** A decision that the API has acknowledged comes before any signal, and before expiry. */
function firstDecision({ decision: stored }: ProposalRow, signal?: ReviewSignal): Decision | undefined {
  if (!stored) return signal && 'decision' in signal ? signal : undefined;
  return {
    ...Choices.parse(stored.choices),
    decision: stored.decision === 'approve' ? 'approve' : 'reject',
    reviewer: stored.reviewer,
    text: stored.text ?? undefined,
    reason: stored.reason ?? undefined,
  };
}

/** Applies the first valid decision. With none, it expires the proposal if that has waited `giveUpAfterMs`. */
export function closeProposal(
  deps: StoreWith<'webhook'>,
  ref: Ref,
  giveUpAfterMs: number,
  signal?: ReviewSignal,
): Promise<ProposalProgress> {
  return transact(deps, async (work) => {
    await lockProposals(work.tx, ref.org);
    const proposal = await findProposal(work.tx, ref);
    const progress = progressOf(proposal, work.now);
    const decision = firstDecision(proposal, signal);
    if (progress.status !== 'pending' || (!decision && progress.ageMs < giveUpAfterMs)) return progress;

    const data = decision
      ? await watchingBudget(deps, work, ref.org, () => apply(work, proposal, decision))
      : { status: 'expired' as const, decidedAt: work.now };
    const row = await work.tx.proposal.update({ where: { id: ref.id }, data });
    if (row.decidedBy) await noteReview(work, row);
    return progressOf(row, work.now);
  });
}

/** The rule that an approval asks for: the proposal, with the reviewer's edits. */
export function ruleOnApproval(
  proposal: Rows.Proposal,
  review: Review,
): NewRule & { org: string; step: string } {
  const {
    text = proposal.text,
    step = proposal.step,
    project = proposal.project,
    paths = proposal.paths,
  } = review;
  return {
    org: proposal.org,
    text: redact(visible(text)),
    step,
    project,
    paths,
    ...Settlement.parse(review),
  };
}

/** Whether the reviewer has said nothing of how it stands to other rules, by reopening it or settling a clash. */
export function isPlain({ reopenedAt }: Rows.Proposal, review: Review): boolean {
  const { replaces, replacesAll = [], keepBoth, keeps = [] } = review;
  return !reopenedAt && !replaces && !keepBoth && replacesAll.length + keeps.length === 0;
}

async function apply(
  work: Work,
  proposal: Rows.Proposal,
  decision: Decision,
): Promise<Prisma.ProposalUpdateInput> {
  const reason = decision.reason ? redact(decision.reason) : null;
  const decided = { decidedBy: decision.reviewer, decidedAt: work.now, reason };
  if (decision.decision === 'reject') return { ...decided, status: 'rejected' };
  const twin = isPlain(proposal, decision) && (await twinOf(work.tx, ruleOnApproval(proposal, decision)));
  if (twin) return { ...decided, status: 'duplicate', ruleId: twin.id };
  try {
    const rule = await promote(work, proposal, decision);
    return { ...decided, status: 'approved', ruleId: rule.id };
  } catch (error) {
    // While the proposal waited, its step changed, or someone forgot such a rule.
    if (!(error instanceof Refusal)) throw error;
    const { code, message } = error;
    if (code === 'FORGOTTEN') return { ...decided, status: 'rejected', reason: message, text: '', terms: [] };
    // Only a reviewer can say which of two rules holds, so it waits again.
    await work.tx.decision.deleteMany({ where: { proposalId: proposal.id } });
    return { reason: `The approval by ${decision.reviewer} was not applied. ${message}` };
  }
}

async function promote(work: Work, proposal: Rows.Proposal, decision: Decision): Promise<Rows.Memory> {
  const { id, org, agentType } = proposal;
  const evidence = await work.tx.proposalEvidence.findMany({ where: { proposalId: id } });
  const sources: Source[] = [
    ...unique(evidence.flatMap(({ taskId }) => taskId ?? [])).map(
      (task): Source => ({ type: 'task', id: task }),
    ),
    { type: 'proposal', id },
  ];
  const draft = { ...ruleOnApproval(proposal, decision), owner: decision.reviewer, sources };
  const actor = `reviewer:${decision.reviewer}`;
  const rule = await makeRule(work, draft, { actor, sourceType: 'person', reason: `Approved ${id}` });
  // Otherwise the rule would reach no one. What a reviewer has bound or unbound stands.
  if (draft.step === agentType && agentType !== GLOBAL_STEP)
    await work.tx.step.createMany({
      data: { org, name: agentType, agentTypes: [agentType] },
      skipDuplicates: true,
    });
  return rule;
}

function noteReview(work: Work, { id, org, project, status, decidedBy }: Rows.Proposal): Promise<unknown> {
  return addExperience(work, {
    org,
    project: project ?? undefined,
    kind: 'resolved-review',
    actor: `reviewer:${decidedBy}`,
    summary: `The proposal ${id} is ${status}.`,
    evidence: { proposalId: id },
  });
}

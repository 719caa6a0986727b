import { newId } from '../../adapters/crypto.js';
import { lock, type Prisma, type Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import type { Source } from '../../domain/memory/memory.js';
import { type Proposal, ProposalStatus, type Review } from '../../domain/rules/proposal.js';
import type { ReviewSignal } from '../../domain/rules/review-signal.js';
import { redact } from '../../domain/text/redact.js';
import { SECOND } from '../../domain/time.js';
import type { Ref } from '../../domain/workflow-contract.js';
import type { Deps } from '../deps.js';
import { enqueue } from '../outbox/enqueue.js';
import { readUntil } from '../wait.js';
import { type Caller, transact, type Work, write } from '../write.js';
import { findProposal, readProposal } from './proposals.js';
import { makeRule } from './rules.js';

/** Long enough for a signal's round trip, so that a reviewer usually sees the result in the reply. */
const SIGNAL_WAIT = 3 * SECOND;

async function lockProposal({ tx }: Work, ref: Ref): ReturnType<typeof findProposal> {
  await lock(tx, 'proposal', ref.id);
  return findProposal(tx, ref);
}

/** Stores a decision and signals its id. Only `rulePromotion` applies it, so the proposal may still be pending. */
export async function review(
  deps: Deps,
  caller: Caller,
  id: string,
  { decision, text, reason }: Review,
): Promise<Proposal> {
  await write(deps, caller, async (work) => {
    const proposal = await lockProposal(work, { org: caller.org, id });
    if (proposal.decision || proposal.status !== 'pending') {
      const decidedBy = proposal.decidedBy ?? proposal.decision?.reviewer;
      const message = decidedBy
        ? `${decidedBy} has already decided this proposal.`
        : `This proposal is ${proposal.status}.`;
      throw new Refusal('ALREADY_DECIDED', message, { status: proposal.status, decidedBy });
    }
    const words = { text: text && redact(text), reason: reason && redact(reason) };
    const stored = await work.tx.decision.create({
      data: {
        id: newId('dec'),
        proposalId: id,
        decision,
        reviewer: caller.user,
        ...words,
        createdAt: work.now,
      },
    });
    await enqueue(work, { org: caller.org, topic: 'proposal', subjectId: id, recordId: stored.id });
    return stored.id;
  });
  return readUntil(
    SIGNAL_WAIT,
    () => readProposal(deps, caller, id),
    ({ status }) => status !== 'pending',
  );
}

/** A proposal as its workflow may know it. */
export interface ProposalProgress {
  status: ProposalStatus;
  step: string;
  ageMs: number;
  ruleId: string | null;
}

function progressOf({ status, step, ruleId, createdAt }: Rows.Proposal, now: Date): ProposalProgress {
  return { status: ProposalStatus.parse(status), step, ruleId, ageMs: now.getTime() - createdAt.getTime() };
}

export async function loadProposal({ db, now }: Deps, ref: Ref): Promise<ProposalProgress> {
  return progressOf(await findProposal(db.queries, ref), now());
}

/** Applies the first valid decision. One that the API has acknowledged comes before any signal, and before expiry. */
export function closeProposal(
  deps: Deps,
  ref: Ref,
  cause: ReviewSignal | 'expiry',
): Promise<ProposalProgress> {
  return transact(deps, async (work) => {
    const proposal = await lockProposal(work, ref);
    const decision = proposal.decision ?? (cause !== 'expiry' && 'decision' in cause ? cause : undefined);
    if (proposal.status !== 'pending' || (!decision && cause !== 'expiry'))
      return progressOf(proposal, work.now);

    const ending = decision
      ? { decidedBy: decision.reviewer, ...(await apply(work, proposal, decision)) }
      : { status: 'expired' };
    return progressOf(
      await work.tx.proposal.update({ where: { id: ref.id }, data: { ...ending, decidedAt: work.now } }),
      work.now,
    );
  });
}

type Decision = Pick<Rows.Decision, 'decision' | 'reviewer'> &
  Partial<Pick<Rows.Decision, 'text' | 'reason'>>;

async function apply(
  work: Work,
  proposal: Rows.Proposal,
  { decision, reviewer, text, reason }: Decision,
): Promise<Prisma.ProposalUpdateInput> {
  if (decision === 'reject') return { status: 'rejected', reason };
  const { org, id, step, taskIds } = proposal;
  const sources: Source[] = [
    ...taskIds.map((task) => ({ type: 'task' as const, id: task })),
    { type: 'proposal', id },
  ];
  try {
    const why = { actor: `reviewer:${reviewer}`, reason: `Approved ${id}` };
    const rule = await makeRule(work, {
      org,
      step,
      text: text ?? proposal.text,
      owner: reviewer,
      sources,
      ...why,
    });
    return { status: 'approved', ruleId: rule.id, reason };
  } catch (error) {
    // While the proposal waited, its step gained such a rule, or someone forgot one.
    if (!(error instanceof Refusal)) throw error;
    if (error.code === 'NEAR_DUPLICATE')
      return { status: 'duplicate', ruleId: String(error.details.existingId) };
    return { status: 'rejected', reason: error.message };
  }
}

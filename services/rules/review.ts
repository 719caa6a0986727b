import { newId } from '../../adapters/crypto.js';
import { eachItem } from '../../domain/contract/batch.js';
import { BulkReview, type ProposalResults } from '../../domain/contract/rules.js';
import { Refusal } from '../../domain/errors.js';
import { parseInput } from '../../domain/parse.js';
import type { Proposal, Review } from '../../domain/rules/proposal.js';
import { redact } from '../../domain/text/redact.js';
import { SECOND } from '../../domain/time.js';
import { type Clashes, clashRefusal, findClashes, suspectsOf } from '../memory/rule-clashes.js';
import { type Judges, judgingDeadline, type Suspect } from '../memory/suspects.js';
import { refuseIfForgotten } from '../memory/tombstones.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import { readUntil } from '../store/read-until.js';
import { type Caller, type Work, write } from '../store/write.js';
import { RULE_SCOPE } from './find.js';
import { ruleOnApproval } from './promotion.js';
import { proposalView } from './proposal-views.js';
import { findProposal, lockProposals, type ProposalRow } from './proposals.js';

/** Long enough for a signal's round trip, so that a reviewer usually sees the result in the reply. */
const SIGNAL_WAIT = 3 * SECOND;
const BULK_WAIT = 20 * SECOND;

/** Stores a decision and signals its id. Only `rulePromotion` applies it, so the proposal may still be pending. */
export async function review(
  deps: StoreWith<'installation' | 'model'>,
  caller: Caller,
  id: string,
  decision: Review,
): Promise<Proposal> {
  const suspects = await suspectsByProposal(deps, caller, [{ ...decision, id }]);
  await write(deps, caller, (work) => storeDecision(work, caller, id, decision, suspects.get(id)));
  await awaitDecisions(deps, [id], SIGNAL_WAIT);
  return resultOf(deps, caller, id, decision);
}

/** Each review succeeds or fails alone. */
export async function reviewMany(
  deps: StoreWith<'installation' | 'model'>,
  caller: Caller,
  reviews: unknown[],
): Promise<ProposalResults> {
  const suspects = await suspectsByProposal(deps, caller, reviews);
  const stored = await write(deps, caller, (work) =>
    eachItem(reviews, (item) => {
      const { id, ...decision } = parseInput(BulkReview, item);
      return storeDecision(work, caller, id, decision, suspects.get(id));
    }),
  );
  await awaitDecisions(
    deps,
    stored.filter((result) => typeof result === 'string'),
    BULK_WAIT,
  );
  const results: ProposalResults['results'] = [];
  for (const [i, id] of stored.entries()) {
    const read = async (item: unknown): Promise<{ proposal: Proposal }> => ({
      proposal: await resultOf(deps, caller, String(id), parseInput(BulkReview, item)),
    });
    results.push(...(typeof id === 'string' ? await eachItem([reviews[i]], read) : [id]));
  }
  return { results };
}

/** The rules that each approval may contradict. A faulty review has none, and is refused when it is stored. */
async function suspectsByProposal(
  deps: Judges,
  { org }: Caller,
  reviews: unknown[],
): Promise<Map<string, Suspect[]>> {
  const [suspects, signal] = [new Map<string, Suspect[]>(), judgingDeadline()];
  for (const review of reviews.map((item) => BulkReview.safeParse(item).data)) {
    if (review?.decision !== 'approve') continue;
    const proposal = await deps.db.queries.proposal.findFirst({
      where: { org, id: review.id, status: 'pending' },
    });
    if (proposal) suspects.set(review.id, await suspectsOf(deps, ruleOnApproval(proposal, review), signal));
  }
  return suspects;
}

async function storeDecision(
  work: Work,
  { org, user }: Caller,
  id: string,
  review: Review,
  suspects?: Suspect[],
): Promise<string> {
  const { decision, text, reason, paths, ...choices } = review;
  await lockProposals(work.tx, org);
  const proposal = await findProposal(work.tx, { org, id });
  if (proposal.decision || proposal.status !== 'pending') throw alreadyDecided(proposal);
  const clashes =
    decision === 'approve' ? await refuseUnsettled(work, proposal, review, suspects) : undefined;
  // By id, since the workflow asks no model, and so would not find them all again.
  const settled = { replaces: undefined, replacesAll: clashes?.replaced, keeps: clashes?.kept };

  const stored = await work.tx.decision.create({
    data: {
      id: newId('dec'),
      proposalId: id,
      decision,
      reviewer: user,
      text: text && redact(text),
      reason: reason && redact(reason),
      choices: { ...choices, ...settled, paths: paths?.map(redact) },
      createdAt: work.now,
    },
  });
  await enqueue(work, { org, topic: 'proposal', subjectId: id, recordId: stored.id });
  return id;
}

function alreadyDecided({ status, decision, ...proposal }: ProposalRow): Refusal {
  const decidedBy = proposal.decidedBy ?? decision?.reviewer ?? null;
  const message = decidedBy
    ? `${decidedBy} has already decided this proposal.`
    : `This proposal is ${status}.`;
  return new Refusal('ALREADY_DECIDED', message, { status, decidedBy, decision: decision?.decision ?? null });
}

/**
 * A proposal that merely repeats a rule will close as its duplicate, unless a reviewer has reopened it. Any other clash
 * is the reviewer's to settle.
 */
async function refuseUnsettled(
  work: Pick<Work, 'tx' | 'tombstoneKey'>,
  proposal: ProposalRow,
  review: Review,
  suspects?: Suspect[],
): Promise<Clashes> {
  const rule = ruleOnApproval(proposal, review);
  const edited = rule.text !== proposal.text;
  if (edited) await refuseIfForgotten(work, { ...rule, scopes: [RULE_SCOPE], key: null });
  const clashes = await findClashes(work.tx, { ...rule, suspects });
  const existing = clashes.blocker;
  if (existing && (edited || proposal.reopenedAt || !existing.suffices))
    throw clashRefusal(clashes, existing);
  return clashes;
}

function awaitDecisions({ db }: Pick<Deps, 'db'>, ids: string[], ms: number): Promise<number> {
  const where = { proposalId: { in: ids }, proposal: { status: 'pending' as const } };
  return readUntil(
    ms,
    () => db.queries.decision.count({ where }),
    (onTheirWay) => onTheirWay === 0,
  );
}

async function resultOf(
  { db: { queries }, installation, tombstoneKey }: Pick<Deps, 'db' | 'installation' | 'tombstoneKey'>,
  { org }: Caller,
  id: string,
  review: Review,
): Promise<Proposal> {
  const proposal = await findProposal(queries, { org, id });
  // The workflow handed it back: a rule that it clashes with arrived first.
  if (proposal.status === 'pending' && !proposal.decision)
    await refuseUnsettled({ tx: queries, tombstoneKey }, proposal, review);
  return proposalView(queries, installation, proposal);
}

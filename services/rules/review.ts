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
import { type Caller, forItem, type Work, write } from '../store/write.js';
import { RULE_SCOPE } from './find.js';
import { isPlain, ruleOnApproval } from './promotion.js';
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
  waitMs = SIGNAL_WAIT,
): Promise<Proposal> {
  const suspects = await suspectsFor(deps, caller, id, decision);
  await write(deps, caller, (work) => storeDecision(work, caller, id, decision, suspects));
  await awaitDecision(deps, id, waitMs);
  return resultOf(deps, caller, id, decision);
}

/**
 * Each review succeeds or fails alone. They take turns, so that each is compared with the rules that those before it
 * made, and the rules keep their order.
 */
export async function reviewMany(
  deps: StoreWith<'installation' | 'model'>,
  caller: Caller,
  reviews: unknown[],
): Promise<ProposalResults> {
  // Claims the request's own key, so that one that was used for another request is refused whole.
  await write(deps, caller, async () => true);
  const deadline = Date.now() + BULK_WAIT;
  const results = await eachItem([...reviews.entries()], async ([i, item]) => {
    const { id, ...decision } = parseInput(BulkReview, item);
    return { proposal: await review(deps, forItem(caller, i), id, decision, deadline - Date.now()) };
  });
  return { results };
}

/** The rules that an approval may contradict. */
async function suspectsFor(deps: Judges, { org }: Caller, id: string, review: Review): Promise<Suspect[]> {
  if (review.decision !== 'approve') return [];
  const proposal = await deps.db.queries.proposal.findFirst({ where: { org, id, status: 'pending' } });
  return proposal ? suspectsOf(deps, ruleOnApproval(proposal, review), judgingDeadline()) : [];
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
 * A proposal that merely repeats a rule will close as its duplicate, unless a reviewer has reopened it or settles other clashes. Any other clash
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
  if (existing && (edited || !isPlain(proposal, review) || !existing.suffices))
    throw clashRefusal(clashes, existing);
  return clashes;
}

function awaitDecision({ db }: Pick<Deps, 'db'>, proposalId: string, ms: number): Promise<number> {
  const where = { proposalId, proposal: { status: 'pending' as const } };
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

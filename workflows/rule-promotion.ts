import { log, setHandler } from '@temporalio/workflow';
import type { ProposalProgress } from '../activities/rules.js';
import { type ReviewSignal, readReviewSignal } from '../domain/rules/review-signal.js';
import type { ProposalInput } from '../domain/workflow-contract.js';
import { reviewSignal } from './messages.js';
import { quick } from './proxies.js';
import { show } from './show.js';
import { waitForPerson } from './wait-for-person.js';

const { loadProposal, closeProposal, remind } = quick;

/** Takes a proposal to a rule, and only on a person's word. The first valid decision wins. */
export async function rulePromotion({ patience, ...ref }: ProposalInput): Promise<ProposalProgress> {
  const reviews: ReviewSignal[] = [];
  setHandler(reviewSignal, (payload) => {
    const review = readReviewSignal(payload);
    if (review) reviews.push(review);
    else log.warn('Ignored a review signal that is not {decision, reviewer}');
  });

  let proposal = await loadProposal(ref);
  while (proposal.status === 'pending') {
    show(
      proposal,
      '**Waiting for a reviewer.** Signal `review` with `{"decision": "approve", "reviewer": "NAME"}`, or `reject`.',
    );
    const wait = {
      answered: () => reviews.length > 0,
      remind: () => remind('proposal', ref),
      waitedMs: proposal.ageMs,
    };
    await waitForPerson({ ...patience, ...wait });
    proposal = await closeProposal(ref, reviews.shift() ?? 'expiry');
  }
  show(
    proposal,
    `The proposal is **${proposal.status}**.${proposal.ruleId ? ` Its rule is \`${proposal.ruleId}\`.` : ''}`,
  );
  return proposal;
}

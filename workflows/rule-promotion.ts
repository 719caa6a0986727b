import { continueAsNew, log, setHandler, workflowInfo } from '@temporalio/workflow';
import type { ProposalProgress } from '../activities/rules.js';
import { type ReviewSignal, readReviewSignal } from '../domain/rules/review-signal.js';
import type { ProposalInput } from '../domain/workflow-contract.js';
import { changedSignal, reviewSignal } from './messages.js';
import { quick } from './proxies.js';
import { show } from './show.js';
import { waitForPerson } from './wait-for-person.js';

const { loadProposal, closeProposal, remind } = quick;

/** Takes a proposal to a rule, and only on a person's word. The first valid decision wins. */
export async function rulePromotion(input: ProposalInput): Promise<ProposalProgress> {
  const { patience, ...ref } = input;
  const reviews: ReviewSignal[] = [];
  let news = false;
  setHandler(changedSignal, () => {
    news = true;
  });
  setHandler(reviewSignal, (payload) => {
    const review = readReviewSignal(payload);
    if (review) reviews.push(review);
    else log.warn('Ignored a review signal that is not {decision, reviewer}');
  });

  let proposal = await loadProposal(ref);
  // News may be that evidence has reopened the proposal just as it expired.
  while (proposal.status === 'pending' || news) {
    show(proposal, describe(proposal));
    const { held, ageMs: waitedMs } = proposal;
    await waitForPerson({
      ...patience,
      waitedMs,
      answered: () => reviews.length > 0 || news,
      remind: async () => (held ? undefined : remind('proposal', ref)),
    });
    news = false;
    proposal = await closeProposal(ref, patience.giveUpAfterMs, reviews.shift());
    if (workflowInfo().continueAsNewSuggested && reviews.length === 0)
      return continueAsNew<typeof rulePromotion>(input);
  }
  show(proposal, describe(proposal));
  return proposal;
}

function describe({ status, held, ruleId }: ProposalProgress): string {
  if (status !== 'pending')
    return `The proposal is **${status}**.${ruleId ? ` Its rule is \`${ruleId}\`.` : ''}`;
  const state = held ? '**Held back** by the weekly cap.' : '**Waiting for a reviewer.**';
  return `${state} Signal \`review\` with \`{"decision": "approve", "reviewer": "NAME"}\`, or \`reject\`.`;
}

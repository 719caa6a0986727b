import {
  CancellationScope,
  continueAsNew,
  isCancellation,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { ProposalProgress } from '../activities/index.js';
import { type ReviewSignal, readReviewSignal } from '../domain/rules/review-signal.js';
import type { ProposalInput } from '../domain/workflow-contract.js';
import { changedSignal, reviewSignal } from './messages.js';
import { quick } from './proxies.js';
import { note, show } from './show.js';
import { waitForPerson } from './wait-for-person.js';

/** Takes a proposal to a rule, and only on a person's word. The first valid decision wins. */
export async function rulePromotion(input: ProposalInput): Promise<ProposalProgress> {
  const { org, id, patience, page } = input;
  const ref = { org, id };
  const reviews: ReviewSignal[] = [];
  let news = false;
  setHandler(changedSignal, () => {
    news = true;
  });
  setHandler(reviewSignal, async (payload) => {
    const review = readReviewSignal(payload);
    if (review) reviews.push(review);
    else await note('Ignored a review signal that is not {decision, reviewer}');
  });
  const hasNews = (): boolean => news || reviews.length > 0;

  async function announce(proposal: ProposalProgress): Promise<void> {
    show(proposal, `${endingOf(proposal)}.`, page);
    await note(endingOf(proposal));
  }

  try {
    for (;;) {
      news = false;
      let proposal = await quick('Read the proposal').loadProposal(ref);
      if (proposal.status === 'pending') {
        show(proposal, `${proposal.held ? HELD : WAITING} ${HOW_TO_DECIDE}`, page);
        const answered = await waitForPerson({
          ...patience,
          summary: proposal.held ? 'Held back by the weekly cap' : 'Waiting for a reviewer',
          about: proposal.held ? undefined : ['proposal', ref],
          waitedMs: proposal.ageMs,
          answered: hasNews,
        });
        const review = reviews.shift();
        const doing = review
          ? "Apply the reviewer's decision"
          : answered
            ? 'Look for a decision'
            : 'No one decided';
        proposal = await quick(doing).closeProposal(ref, patience.giveUpAfterMs, review);
      }
      if (proposal.status !== 'pending') {
        reviews.length = 0; // They came too late.
        await announce(proposal);
        // News may be that the proposal was reopened just as it closed.
        if (!hasNews()) return proposal;
      }
      if (workflowInfo().continueAsNewSuggested && reviews.length === 0)
        return continueAsNew<typeof rulePromotion>(input);
    }
  } catch (failure) {
    if (isCancellation(failure))
      await CancellationScope.nonCancellable(async () =>
        announce(await quick('An operator cancelled the run: withdraw the proposal').stopProposal(ref)),
      );
    throw failure;
  }
}

const WAITING = '**Waiting for a reviewer.**';
const HELD = '**Held back** by the weekly cap.';
const HOW_TO_DECIDE = `Decide in the dashboard, or send the signal \`review\` with \
\`{"decision": "approve", "reviewer": "NAME"}\` or \`"reject"\`. Cancelling this run lets the proposal expire.`;

function endingOf({ status, ruleId }: ProposalProgress): string {
  if (status === 'approved') return `Approved: the proposal is now the rule ${ruleId}`;
  if (status === 'duplicate') return `Approved, but the rule ${ruleId} already says it`;
  return `The proposal is ${status}: no rule was made`;
}

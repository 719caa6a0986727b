import { continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { Counts } from '../domain/playbooks.js';
import { addCounts } from '../domain/tally.js';
import type { ImproverInput } from '../domain/workflow-contract.js';
import { changedSignal } from './messages.js';
import { withModel } from './proxies.js';
import { listCounts, show } from './show.js';

/** Turns feedback and finished tasks into proposals as they come. What a failed run leaves, reflection reads. */
export async function selfImprover({ org, counts = {} }: ImproverInput): Promise<Counts> {
  let more = true;
  setHandler(changedSignal, () => {
    more = true;
  });

  while (more) {
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof selfImprover>({ org, counts });
    show({ status: 'running', counts }, `Reading feedback and finished tasks.${listCounts(counts)}`);
    more = false;
    const page = await withModel.suggestRules(org);
    counts = addCounts(counts, page.counts);
    more ||= page.more;
  }
  show({ status: 'succeeded', counts }, `All feedback is read.${listCounts(counts)}`);
  return counts;
}

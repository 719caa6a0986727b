// The workflows that empty one of an organisation's queues. Each starts with the queue's first item, and ends with its last.
import { continueAsNew, setHandler, sleep, workflowInfo } from '@temporalio/workflow';
import type { Counts, Page } from '../domain/playbooks.js';
import { addCounts } from '../domain/tally.js';
import { SECOND } from '../domain/time.js';
import type { QueueInput } from '../domain/workflow-contract.js';
import { changedSignal } from './messages.js';
import { firstPage, slow, untilAccepted, withModel } from './proxies.js';
import { listCounts, show } from './show.js';

/** Does `taskOutcome`'s work for imported tasks in pages: a workflow for each would take minutes. */
export function taskImport(input: QueueInput): Promise<Counts> {
  let pages = 0;
  return untilEmpty(input, () => {
    const call = pages++ === 0 ? firstPage : slow;
    return call('Record the outcomes of imported tasks').settleTasks(input.org);
  });
}

/** Turns feedback and finished tasks into proposals as they come. What a failed run leaves, reflection reads. */
export function selfImprover(input: QueueInput): Promise<Counts> {
  return untilEmpty(input, () => withModel('Read feedback, and propose rules').suggestRules(input.org));
}

/** Notices are gathered until none has come for `QUIET`, so that an import does not flood a channel. */
const QUIET = 2 * SECOND;
const LONGEST_GATHERING = 30 * SECOND;

/** Tells the webhook what needs a person, at least once. No task or proposal waits for it. */
export function webhookDelivery(input: QueueInput): Promise<Counts> {
  return untilEmpty(input, async (takeNews) => {
    const deadline = Date.now() + LONGEST_GATHERING;
    do await sleep(QUIET, { summary: 'Gather notices into one message' });
    while (takeNews() && Date.now() < deadline);
    return untilAccepted('Post to the webhook').sendNotices(input.org);
  });
}

/** Works page by page until the queue is empty. `takeNews` says whether items have come that the page must still cover. */
async function untilEmpty(
  input: QueueInput,
  nextPage: (takeNews: () => boolean) => Promise<Page>,
): Promise<Counts> {
  let { counts = {} } = input;
  let more = true;
  setHandler(changedSignal, () => {
    more = true;
  });
  function takeNews(): boolean {
    const had = more;
    more = false;
    return had;
  }

  while (takeNews()) {
    show({ status: 'running', counts }, `At work. So far: ${listCounts(counts)}.`, input.page);
    const page = await nextPage(takeNews);
    counts = addCounts(counts, page.counts);
    more ||= page.more;
    if (more && workflowInfo().continueAsNewSuggested) return continueAsNew({ ...input, counts });
  }
  show({ status: 'succeeded', counts }, `Nothing is left to do. In all: ${listCounts(counts)}.`, input.page);
  return counts;
}

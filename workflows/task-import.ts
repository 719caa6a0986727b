import { continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { Counts } from '../domain/playbooks.js';
import { addCounts } from '../domain/tally.js';
import type { ImportInput } from '../domain/workflow-contract.js';
import { changedSignal } from './messages.js';
import { paged } from './proxies.js';
import { listCounts, show } from './show.js';

/** Does `taskOutcome`'s work for imported tasks in pages: a workflow for each would take minutes. */
export async function taskImport({ org, counts = {} }: ImportInput): Promise<Counts> {
  let more = true;
  setHandler(changedSignal, () => {
    more = true;
  });

  while (more) {
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof taskImport>({ org, counts });
    show({ status: 'running', counts }, `Recording outcomes.${listCounts(counts)}`);
    more = false;
    const page = await paged.settleTasks(org);
    counts = addCounts(counts, page.counts);
    more ||= page.more;
  }
  show({ status: 'succeeded', counts }, `Every imported task has its outcome.${listCounts(counts)}`);
  return counts;
}

import { setCurrentDetails, setHandler, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import type { Counts } from '../domain/playbooks.js';
import { attributePairs } from '../domain/workflow-contract.js';
import { statusQuery } from './messages.js';

/** Tells operators where the run stands: in the Temporal UI, in searches and to the `status` query. */
export function show<State extends { status: string }>(state: State, details: string): void {
  setHandler(statusQuery, () => state);
  setCurrentDetails(details);
  const changed = attributePairs({ status: state.status }).filter(
    ({ key, value }) => workflowInfo().typedSearchAttributes.get(key) !== value,
  );
  if (changed.length > 0) upsertSearchAttributes(changed);
}

export function listCounts(counts: Counts): string {
  return Object.entries(counts)
    .map(([name, count]) => `\n- ${name}: ${count}`)
    .join('');
}

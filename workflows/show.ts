// How a run tells operators what it does. None of it may hold users' text.
import {
  CancellationScope,
  setCurrentDetails,
  setHandler,
  upsertSearchAttributes,
  workflowInfo,
} from '@temporalio/workflow';
import type { Counts } from '../domain/playbooks.js';
import { attributePairs, linkTo, NOTE } from '../domain/workflow-contract.js';
import { statusQuery } from './messages.js';
import { quick } from './proxies.js';

/** Says where the run stands: in its details in the Temporal UI, in searches and to the `status` query. */
export function show<State extends { status: string }>(state: State, details: string, page?: string): void {
  setHandler(statusQuery, () => state);
  setCurrentDetails(page ? `${details}\n\n${linkTo(page)}` : details);
  const changed = attributePairs({ status: state.status }).filter(
    ({ key, value }) => workflowInfo().typedSearchAttributes.get(key) !== value,
  );
  if (changed.length > 0) upsertSearchAttributes(changed);
}

/** The timeline cuts off the beginning of a longer name, which says what it is about. The summary has the whole line. */
const LONGEST_NAME = 80;

/**
 * Adds a line to the run's timeline, even while the run is being cancelled. The timeline shows a local activity by its
 * name alone, so the line is the name of one that does nothing. Like any such name, it changes only behind `patched()`.
 */
export function note(line: string): Promise<void> {
  const name = line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME - 1)}…` : line;
  return CancellationScope.nonCancellable(() => Reflect.get(quick(line), name)(NOTE));
}

/** Plainer words for the counts whose names say little by themselves. */
const LABELS: Record<string, string> = {
  tasks: 'tasks read',
  created: 'new lessons',
  distilled: 'distilled by the model',
};

/** Such as `tasks read: 3, log lessons: 1`. */
export function listCounts(counts: Counts): string {
  const listed = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${LABELS[name] ?? name.replace(/[A-Z]/g, ' $&').toLowerCase()}: ${count}`);
  return listed.join(', ') || 'nothing new';
}

import { executeChild, workflowInfo } from '@temporalio/workflow';
import type { TaskProgress } from '../activities/tasks.js';
import type { Counts } from '../domain/playbooks.js';
import { attributePairs, type Ref } from '../domain/workflow-contract.js';
import { quick } from './proxies.js';
import { listCounts, show } from './show.js';

/** What can be learned from one task as soon as it ends. What takes several tasks is reflection's work. */
export async function taskOutcome(ref: Ref): Promise<Counts> {
  show({ status: 'running' }, 'Recording the result and reading the journal.');
  const counts = await quick.settleTask(ref);
  show({ status: 'succeeded', counts }, `The result is recorded.${listCounts(counts)}`);
  return counts;
}

/** Runs `taskOutcome` as a child of the task's lifecycle. */
export async function learnFromOutcome(ref: Ref, { project, agentType }: TaskProgress): Promise<void> {
  await executeChild(taskOutcome, {
    args: [ref],
    workflowId: workflowInfo().workflowId.replace(/^task:/, 'outcome:'),
    staticSummary: `Outcome of a task in project ${project}`,
    typedSearchAttributes: attributePairs({ org: ref.org, project, agentType, status: 'running' }),
  });
}

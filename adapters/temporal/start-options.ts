import type { WorkflowOptions } from '@temporalio/client';
import { attributePairs, linkTo, type WorkflowStart } from '../../domain/workflow-contract.js';

type StartOptions = Pick<
  WorkflowOptions,
  'workflowId' | 'taskQueue' | 'staticSummary' | 'staticDetails' | 'typedSearchAttributes'
> & { args: [object] };

/** The options of a run, whether we start it or a schedule does. */
export function startOptions(
  { id, input, summary, attributes }: WorkflowStart,
  taskQueue: string,
): StartOptions {
  return {
    workflowId: id,
    taskQueue,
    args: [input],
    staticSummary: summary,
    staticDetails: input.page && linkTo(input.page),
    typedSearchAttributes: attributePairs(attributes),
  };
}

import { defaultPayloadConverter } from '@temporalio/common';
import { expect } from 'vitest';

/** A run, once its own code shows that status. */
export async function runShowing({ temporal }, { workflowId }, status) {
  const workflow = temporal.workflow.getHandle(workflowId);
  await expect.poll(() => workflow.query('status').catch(() => ({}))).toMatchObject({ status });
  return workflow;
}

/** The summaries of a run's activities, timers and children, as the Temporal UI lists them. */
export async function timelineOf(workflow) {
  const [, ...events] = (await workflow.fetchHistory()).events;
  return events.flatMap(({ userMetadata, timerCanceledEventAttributes }) =>
    userMetadata?.summary && !timerCanceledEventAttributes
      ? [defaultPayloadConverter.fromPayload(userMetadata.summary)]
      : [],
  );
}

export async function endOf(workflow) {
  await workflow.result().catch(() => {});
  return (await workflow.describe()).status.name;
}

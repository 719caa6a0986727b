import type { Client } from '@temporalio/client';
import { optionalTsToMs } from '@temporalio/common';

const NOW = 0;

/**
 * When Temporal next has work for a worker: the earliest time of a schedule, a timer or a retry. It is past if work is
 * under way. This reads what Temporal holds, so it needs to know no workflow.
 */
export async function nextDue(
  client: Client,
  runningIds: () => Promise<Set<string>>,
): Promise<Date | undefined> {
  let earliest = Number.POSITIVE_INFINITY;
  // Schedules first, so that one which fires meanwhile is seen as its workflow.
  for await (const { scheduleId } of client.schedule.list()) {
    const { state, info } = await client.schedule.getHandle(scheduleId).describe();
    if (!state.paused) earliest = Math.min(earliest, ...info.nextActionTimes.map(Number));
  }
  for (const id of await runningIds()) {
    if (earliest <= Date.now()) break;
    earliest = Math.min(earliest, ...(await dueTimesOf(client, id)));
  }
  return Number.isFinite(earliest) ? new Date(earliest) : undefined;
}

async function dueTimesOf(client: Client, workflowId: string): Promise<number[]> {
  const handle = client.workflow.getHandle(workflowId);
  // Temporal shows timers only in the history. It is read first, so that one which fires meanwhile still counts.
  const { events } = await handle.fetchHistory();
  const timers = new Map<unknown, number>();
  for (const event of events ?? []) {
    const started = event.timerStartedEventAttributes;
    const [at = NOW, length = 0] = [event.eventTime, started?.startToFireTimeout].map(optionalTsToMs);
    if (started) timers.set(started.timerId, at + length);
    timers.delete((event.timerFiredEventAttributes ?? event.timerCanceledEventAttributes)?.timerId);
  }
  const { raw } = await handle.describe();
  const movedOn = Number(raw.workflowExecutionInfo?.historyLength) !== events?.length;
  if (raw.pendingWorkflowTask || movedOn) return [NOW];
  const retries = (raw.pendingActivities ?? []).map(
    (each) => optionalTsToMs(each.nextAttemptScheduleTime) ?? NOW,
  );
  return [...timers.values(), ...retries];
}

import type { Client } from '@temporalio/client';
import { Refusal } from '../../domain/errors.js';
import { newId } from '../crypto.js';

/** Temporal accepts a date that never comes. It also has its own dialect of cron, so a paused schedule asks it. */
export async function requireFiring(client: Client, taskQueue: string, cron: string): Promise<void> {
  const trial = await client.schedule.create({
    scheduleId: newId('cron'),
    spec: { cronExpressions: [cron] },
    state: { paused: true, note: 'Tries a cron expression, and is deleted at once' },
    action: { type: 'startWorkflow', workflowType: 'none', taskQueue },
  });
  const { info } = await trial.describe().finally(() => trial.delete());
  if (info.nextActionTimes.length > 0) return;
  throw new Refusal(
    'INVALID',
    `The schedule ${cron} would never run: no date to come has that day, month and weekday or year.`,
  );
}

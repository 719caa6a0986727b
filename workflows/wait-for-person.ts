import { condition } from '@temporalio/workflow';
import type { Patience } from '../domain/workflow-contract.js';

interface Wait extends Patience {
  /** How long the person has already been waited for. */
  waitedMs: number;
  answered(): boolean;
  remind(): Promise<void>;
}

/** Asks, then reminds, until a person answers (true) or patience runs out (false). */
export async function waitForPerson({
  answered,
  remind,
  remindEveryMs,
  giveUpAfterMs,
  waitedMs,
}: Wait): Promise<boolean> {
  const deadline = Date.now() + giveUpAfterMs - waitedMs;
  while (!answered() && Date.now() < deadline) {
    await remind();
    await condition(answered, Math.max(1, Math.min(remindEveryMs, deadline - Date.now())), {
      summary: 'Waiting for a person',
    });
  }
  return answered();
}

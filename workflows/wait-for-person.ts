import { condition } from '@temporalio/workflow';
import type { Patience, Ref } from '../domain/workflow-contract.js';
import { quick } from './proxies.js';

interface Wait extends Patience {
  /** What the timeline calls the wait. */
  summary: string;
  /** How long the person has already been waited for. */
  waitedMs: number;
  /** What to tell people of. Without it, they are not told. */
  about?: ['task' | 'proposal', Ref];
  answered(): boolean;
}

/** Asks, then reminds, until a person answers (true) or patience runs out (false). */
export async function waitForPerson(wait: Wait): Promise<boolean> {
  const { summary, about, answered, remindEveryMs, giveUpAfterMs, waitedMs } = wait;
  const deadline = Date.now() + giveUpAfterMs - waitedMs;
  for (let asked = false; !answered() && Date.now() < deadline; asked = true) {
    if (about && asked) await quick('Remind people').remind(...about);
    else if (about) await quick('Ask for a person').askForPerson(...about);
    await condition(answered, Math.max(1, Math.min(remindEveryMs, deadline - Date.now())), { summary });
  }
  return answered();
}

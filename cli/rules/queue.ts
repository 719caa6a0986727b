import type { Client } from '../../clients/typescript/index.js';
import type { ExpandedProposal, Origin } from '../../domain/rules/proposal.js';

export interface QueueChoice {
  step?: string;
  origin?: Origin;
  held?: boolean;
}

export interface Queue {
  proposals: ExpandedProposal[];
  /** How many the weekly cap holds back. */
  held: number;
}

/** The whole queue, best first. */
export async function fetchQueue(client: Client, { step, origin, held }: QueueChoice): Promise<Queue> {
  const queue: Queue = { proposals: [], held: 0 };
  let cursor: string | undefined;
  do {
    const page = await client.getQueue({ step, origin, held: held ? 'true' : undefined, cursor });
    queue.proposals.push(...page.proposals);
    queue.held = page.held;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return queue;
}

/** What to say of the proposals that were left out, if any were. */
export function heldBack(held: number, choice: QueueChoice): string {
  return held > 0 && !choice.held ? `The weekly cap holds back ${held} more; --held shows them.` : '';
}

import type { StoreWith } from '../store/deps.js';
import { nextDeliveryAt } from './relay.js';

/** When something next happens with no request: a message, a timer, a retry or a schedule. Past, if work is under way. */
export async function nextWorkAt(deps: StoreWith<'temporal'>): Promise<Date | undefined> {
  // In this order, a message that is delivered meanwhile is seen as its workflow.
  const times = [await nextDeliveryAt(deps), await deps.temporal.nextDue()];
  return times.filter((time) => time !== undefined).sort((a, b) => a.getTime() - b.getTime())[0];
}

import type { Work } from '../write.js';

/** Records that memories were shown, and why. */
export async function recordDeliveries(
  { tx, now }: Work,
  org: string,
  taskId: string | undefined,
  channel: 'context' | 'failure' | 'search',
  items: { id: string; whyApplied: string }[],
): Promise<void> {
  if (items.length === 0) return;
  const data = items.map(({ id, whyApplied }) => ({
    org,
    taskId,
    channel,
    memoryId: id,
    why: whyApplied,
    createdAt: now,
  }));
  await tx.delivery.createMany({ data });
}

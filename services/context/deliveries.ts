import type { Queries, RawQueries } from '../../adapters/database/database.js';
import type { Channel } from '../../domain/memory/memory.js';
import type { Deps } from '../store/deps.js';

type Recipient = { org: string; taskId?: string };
type Item = { id: string; whyApplied: string };

/** Records that memories were shown, and why. */
export async function recordDeliveries(
  { tx, now }: { tx: RawQueries; now: Date },
  { org, taskId }: Recipient,
  channel: Channel,
  items: Item[],
): Promise<void> {
  if (items.length === 0) return;
  await tx.$queryRaw`
    INSERT INTO "Delivery" (org, "taskId", channel, "memoryId", why, "createdAt")
    SELECT ${org}, ${taskId ?? null}, ${channel}, id, why, ${now}
    FROM unnest(${items.map(({ id }) => id)}::text[], ${items.map(({ whyApplied }) => whyApplied)}::text[]) AS item(id, why)`;
}

/** For a request that writes nothing else, and so need not wait for a commit. */
export function recordAfterReply(
  deps: Pick<Deps, 'db' | 'background' | 'now'>,
  recipient: Recipient,
  channel: Channel,
  items: Item[],
  chosenAt: Date = deps.now(),
): void {
  const work = { tx: deps.db.direct, now: chosenAt };
  deps.background.run('Recording deliveries', () => recordDeliveries(work, recipient, channel, items));
}

/** The memories that a task has been given in the words that they have now. */
export async function alreadyGiven(queries: Queries, org: string, taskId: string): Promise<string[]> {
  const rows = await queries.$queryRaw<{ id: string }[]>`
    SELECT m.id FROM (
      SELECT "memoryId", max("createdAt") AS at FROM "Delivery" WHERE org = ${org} AND "taskId" = ${taskId} GROUP BY 1
    ) d JOIN "Memory" m ON m.id = d."memoryId"
    WHERE m.text = (
      SELECT text FROM "Revision" WHERE "memoryId" = m.id AND "createdAt" <= d.at ORDER BY number DESC LIMIT 1
    )`;
  return rows.map(({ id }) => id);
}

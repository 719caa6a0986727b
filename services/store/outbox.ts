import type { Topic } from '../../domain/operations/outbox.js';
import { SECOND } from '../../domain/time.js';
import type { Work } from './write.js';

export const OUTBOX_CHANNEL = 'lessonloop_outbox';

export interface Message {
  org: string;
  topic: Topic;
  subjectId: string;
  /** The stored guidance or decision that the signal names. */
  recordId?: string | null;
}

/** Leaves word for Temporal that commits with the write, so that the write never waits for Temporal. */
export async function enqueue({ tx, now }: Pick<Work, 'tx' | 'now'>, ...messages: Message[]): Promise<void> {
  if (messages.length === 0) return;
  await tx.$executeRaw`
    WITH left_word AS (
      INSERT INTO "Outbox" (org, topic, "subjectId", "recordId", "availableAt", "createdAt")
      SELECT *, ${now}::timestamptz, ${now}::timestamptz FROM json_to_recordset(${JSON.stringify(messages)}::json)
        AS message(org text, topic text, "subjectId" text, "recordId" text)
    ) SELECT pg_notify(${OUTBOX_CHANNEL}, '')`;
}

const GATHER_EVERY = 2 * SECOND;

/** Leaves word that is due at the next beat but one, so that the relay delivers a burst of the same message as one. */
export async function enqueueGathered(
  { tx, now }: Pick<Work, 'tx' | 'now'>,
  message: Message,
): Promise<void> {
  const availableAt = new Date((Math.floor(now.getTime() / GATHER_EVERY) + 2) * GATHER_EVERY);
  await tx.outbox.createMany({ data: { ...message, availableAt, createdAt: now } });
}

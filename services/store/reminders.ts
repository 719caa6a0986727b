import { newId } from '../../adapters/crypto.js';
import type { Subject } from '../../domain/operations/notices.js';
import type { Ref } from '../../domain/workflow-contract.js';
import type { Deps, StoreWith } from './deps.js';
import { enqueue, type Message } from './outbox.js';
import { transact, type Work } from './write.js';

/** An organisation's notices share one workflow. */
export const noticesOf = (org: string): Message => ({ org, topic: 'webhook', subjectId: 'notices' });

/** Says that something waits for a person. A workflow never waits on the webhook: `webhookDelivery` tells it. */
export function remind(deps: StoreWith<'webhook'>, about: 'task' | 'proposal', ref: Ref): Promise<void> {
  return transact(deps, (work) => leaveNotice(deps, work, about, ref));
}

export async function leaveNotice(
  { log, webhook }: Pick<Deps, 'webhook' | 'log'>,
  { tx, now }: Work,
  about: Subject,
  { org, id }: Ref,
): Promise<void> {
  log.info({ org, [about]: id }, `A ${about} needs a person`);
  if (!webhook) return;
  const data = { id: newId('evt'), org, about, subjectId: id, createdAt: now };
  const { count } = await tx.notice.createMany({ data, skipDuplicates: true });
  if (count > 0) await enqueue({ tx, now }, noticesOf(org));
}

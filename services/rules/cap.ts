import type { Page } from '../../domain/playbooks.js';
import type { Origin } from '../../domain/rules/proposal.js';
import { CAP_PERIOD, CAPPED_TOGETHER } from '../../domain/rules/queue.js';
import { later } from '../../domain/time.js';
import type { Deps, Store } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import { transact, type Work } from '../store/write.js';
import { lockProposals, RANKED } from './proposals.js';

async function roomFor(
  { policy }: Pick<Deps, 'policy'>,
  { tx, now }: Work,
  org: string,
  origins: Origin[],
): Promise<number> {
  const where = { org, origin: { in: origins }, queuedAt: { gt: later(now, -CAP_PERIOD) } };
  return Math.max(0, policy.proposalsPerWeek - (await tx.proposal.count({ where })));
}

/** Whether a proposal may enter the queue now. It does not pass those that are already held. */
export async function hasRoom(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  org: string,
  origin: Origin,
): Promise<boolean> {
  const origins = CAPPED_TOGETHER.find((together) => together.includes(origin));
  if (!origins) return true;
  const held = await work.tx.proposal.count({
    where: { org, origin: { in: origins }, status: 'pending', queuedAt: null },
  });
  return (await roomFor(deps, work, org, origins)) > held;
}

/** Fills the week's room with the held proposals that have the best evidence. */
export function releaseHeldProposals(deps: Store, org: string): Promise<Page> {
  return transact(deps, async (work) => {
    await lockProposals(work.tx, org);
    const ids: string[] = [];
    for (const origins of CAPPED_TOGETHER) {
      const best = await work.tx.proposal.findMany({
        where: { org, origin: { in: origins }, status: 'pending', queuedAt: null },
        orderBy: RANKED,
        take: await roomFor(deps, work, org, origins),
      });
      ids.push(...best.map(({ id }) => id));
    }
    const data = { queuedAt: work.now, openedAt: work.now };
    await work.tx.proposal.updateMany({ where: { id: { in: ids } }, data });
    await enqueue(work, ...ids.map((subjectId) => ({ org, topic: 'proposal' as const, subjectId })));
    return { more: false, counts: { ...(ids.length > 0 && { proposalsReleased: ids.length }) } };
  });
}

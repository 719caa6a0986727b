import type { Page } from '../../domain/playbooks.js';
import { DAY, later } from '../../domain/time.js';
import type { Store } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { erase } from './forget.js';
import { lockScope } from './gate.js';

/** How long forgetting can be undone. */
export const UNDO_WINDOW = 7 * DAY;
/** How long actions, and what was observed in them, are kept unless a memory cites them. */
const ACTION_LIFETIME = 30 * DAY;
/** Longer than any client retries, and no longer than a forgotten text may linger in a stored reply. */
const KEY_LIFETIME = UNDO_WINDOW;

const ERASE_PAGE = 100;
const EXPIRE_PAGE = 5_000;

export function eraseForgotten(deps: Store, org: string): Promise<Page> {
  return transact(deps, async (work) => {
    const guard = await guardItems(deps, { org, kind: 'erasure', tx: work.tx });
    const due = {
      org,
      id: { notIn: guard.skipped },
      status: 'forgotten' as const,
      erasedAt: null,
      forgottenAt: { lte: later(work.now, -UNDO_WINDOW) },
    };
    const found = await work.tx.memory.findMany({ where: due, orderBy: { scope: 'asc' }, take: ERASE_PAGE });
    let erased = 0;
    for (const memory of found) {
      await lockScope(work.tx, memory);
      if ((await work.tx.memory.count({ where: { ...due, id: memory.id } })) === 0) continue; // restored meanwhile
      erased += (await guard.one(memory.id, () => erase(work, memory).then(() => 1))) ?? 0;
    }
    return { more: found.length === ERASE_PAGE, counts: { erased } };
  });
}

export function expireActions(deps: Store, org: string): Promise<Page> {
  return transact(deps, async ({ tx, now }) => {
    const before = later(now, -ACTION_LIFETIME);
    const { count } = await tx.action.deleteMany({
      where: { org, cited: false, receivedAt: { lte: before } },
      limit: EXPIRE_PAGE,
    });
    if (count < EXPIRE_PAGE) {
      await tx.$executeRaw`
        UPDATE "Action" SET excerpts = NULL WHERE org = ${org} AND "receivedAt" <= ${before} AND excerpts IS NOT NULL`;
      await tx.$executeRaw`
        DELETE FROM "Observation" o WHERE org = ${org} AND "createdAt" <= ${before} AND NOT EXISTS (
          SELECT 1 FROM "Memory" m JOIN "Source" s ON s."memoryId" = m.id
          WHERE m.org = o.org AND m.signature IN (o.signature, o.family) AND s.type = 'task' AND s.ref = o."taskId")`;
      await tx.idempotencyKey.deleteMany({ where: { createdAt: { lte: later(now, -KEY_LIFETIME) } } });
    }
    return { more: count === EXPIRE_PAGE, counts: { actionsExpired: count } };
  });
}

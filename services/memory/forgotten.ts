import type { Identity } from '../../domain/access.js';
import type { ForgottenFilter } from '../../domain/contract/memory.js';
import { pageOf } from '../../domain/contract/paging.js';
import { Forgotten } from '../../domain/memory/memory.js';
import { later } from '../../domain/time.js';
import type { Deps } from '../store/deps.js';
import { newestFirst } from '../store/newest-first.js';
import { UNDO_WINDOW } from './audit.js';
import { containing, visibleTo } from './read.js';

/** The one read that shows forgotten words. Its route needs the role that restoring does, and it sees the same scopes. */
export async function listForgotten(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  who: Identity,
  { memoryId: id, scope, kind, text, cursor, limit }: ForgottenFilter,
): Promise<{ forgotten: Forgotten[]; nextCursor: string | null }> {
  const { where, orderBy, cursorOf } = newestFirst(cursor, 'forgottenAt');
  const found = await db.queries.memory.findMany({
    where: {
      AND: [visibleTo(who), where, text ? await containing(db.queries, who, text, scope) : {}],
      ...{ id, scope, kind, status: 'forgotten', erasedAt: null },
      forgottenAt: { gt: later(now(), -UNDO_WINDOW) },
    },
    include: { revisions: { where: { status: 'forgotten' }, orderBy: { number: 'desc' }, take: 1 } },
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  const forgotten = rows.map(({ revisions: [forgetting], forgottenAt, ...memory }) =>
    Forgotten.parse({
      ...memory,
      forgottenBy: forgetting?.actor,
      forgottenAt: forgottenAt?.toISOString(),
      restorableUntil: forgottenAt && later(forgottenAt, UNDO_WINDOW).toISOString(),
    }),
  );
  return { forgotten, nextCursor };
}

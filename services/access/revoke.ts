import type { Rows } from '../../adapters/database/database.js';
import { hasRole, requireRole } from '../../domain/access.js';
import { type TokenFilter, TokenRecord } from '../../domain/contract/access.js';
import { pageOf } from '../../domain/contract/paging.js';
import { notFound, Refusal } from '../../domain/errors.js';
import type { Deps, Store } from '../store/deps.js';
import { newestFirst } from '../store/newest-first.js';
import { type Caller, write } from '../store/write.js';

function tokenView(row: Rows.Token): TokenRecord {
  const times = { createdAt: row.createdAt.toISOString(), revokedAt: row.revokedAt?.toISOString() ?? null };
  return TokenRecord.parse({ ...row, ...times });
}

function visibleTo(caller: Caller): { org?: string; user?: string } {
  if (caller.firstAdmin) return {};
  return hasRole(caller, 'admin') ? { org: caller.org } : { org: caller.org, user: caller.user };
}

export async function listTokens(
  { db }: Pick<Deps, 'db'>,
  caller: Caller,
  { org = caller.org, user, cursor, limit }: TokenFilter,
): Promise<{ tokens: TokenRecord[]; nextCursor: string | null }> {
  const { where, orderBy, cursorOf } = newestFirst(cursor);
  const found = await db.queries.token.findMany({
    where: { AND: [where, visibleTo(caller), { org, user }] },
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  return { tokens: rows.map(tokenView), nextCursor };
}

/** It stops working at once on every API, and so do its dashboard sessions and the agent tokens made from it. */
export function revokeToken(deps: Store, caller: Caller, id: string): Promise<TokenRecord> {
  return write(deps, caller, async ({ tx, now }) => {
    const token = await tx.token.findFirst({ where: { id, ...visibleTo(caller) } });
    if (!token) throw notFound('token', id.startsWith('llt_') ? 'llt_…' : id, 'Ids begin with tok_.');
    if (id !== caller.tokenId) requireRole(caller, 'admin', 'Revoking another token');
    if (token.firstAdmin && !caller.firstAdmin)
      throw new Refusal('FORBIDDEN', "Only the first admin may revoke the first admin's token.");
    await tx.token.updateMany({
      where: { OR: [{ id }, { parentId: id }], revokedAt: null },
      data: { revokedAt: now },
    });
    return tokenView({ ...token, revokedAt: token.revokedAt ?? now });
  });
}

import { newId, randomText, sha256 } from '../../adapters/crypto.js';
import type { Database, Rows } from '../../adapters/database/database.js';
import { DEFAULT_ORG, hasRole, type Identity, requireRole } from '../../domain/access.js';
import { type TokenFilter, TokenRecord } from '../../domain/contract/access.js';
import type { IssuedToken, NewToken } from '../../domain/contract/operations.js';
import { pageOf } from '../../domain/contract/paging.js';
import { notFound, Refusal } from '../../domain/errors.js';
import type { Deps, Store } from '../store/deps.js';
import { newestFirst } from '../store/newest-first.js';
import { enqueue } from '../store/outbox.js';
import { type Caller, transact, type Work, write } from '../store/write.js';

type Grant = Pick<Rows.Token, 'id' | 'org' | 'user' | 'role' | 'firstAdmin' | 'revokedAt'>;

export async function identify({ db }: Pick<Deps, 'db'>, token: string): Promise<Caller | undefined> {
  const [row] = await db.direct.$queryRaw<(Grant & Pick<Caller, 'noAliases'>)[]>`
    SELECT id, org, "user", role, "firstAdmin", "revokedAt",
      NOT EXISTS (SELECT FROM "ProjectAlias" WHERE org = t.org) AS "noAliases"
    FROM "Token" t WHERE hash = ${sha256(token)}`;
  const holder = holderOf(row);
  return holder && { ...holder, noAliases: row?.noAliases };
}

/** Whom a token speaks for, while it works. */
export function holderOf(row?: Grant | null): Caller | undefined {
  if (!row || row.revokedAt) return undefined;
  const { org, user, role, firstAdmin, id } = row;
  return { org, user, role, firstAdmin, tokenId: id };
}

export function createToken(deps: Store, caller: Caller, request: NewToken): Promise<IssuedToken> {
  const { role, user = caller.user, org = caller.org } = request;
  if (org !== caller.org && !caller.firstAdmin) {
    throw new Refusal('FORBIDDEN', 'Only the first admin may create a token in another organisation.');
  }
  return write(deps, caller, (work) => issue(work, { org, user, role }));
}

/** For the hooks and MCP of someone who has logged in, which must never hold a person's token. */
export function createAgentToken(deps: Store, caller: Caller): Promise<IssuedToken> {
  const { org, user, tokenId: parentId } = caller;
  if (!parentId) throw new Refusal('FORBIDDEN', 'Making a token needs a token, not a dashboard session.');
  return write(deps, caller, (work) => issue(work, { org, user, role: 'agent' }, { parentId }));
}

/** For whoever can reach the database: the way in to a new installation, and back in after a lost token. */
export function issueFirstAdmin(db: Database, user: string, now: Date): Promise<IssuedToken> {
  const owner: Identity = { org: DEFAULT_ORG, user, role: 'admin' };
  return db.transaction((tx) => issue({ tx, now }, owner, { firstAdmin: true }));
}

/** The tokens of the person who runs the server. Those from an earlier start are kept while they work. */
export async function operatorTokens(
  deps: Store,
  login: string,
  earlier: { admin?: string; agent?: string },
): Promise<{ admin: string; agent: string }> {
  const first = await deps.db.queries.token.findFirst({
    where: { firstAdmin: true },
    orderBy: { createdAt: 'asc' },
  });
  const keepOrIssue = async (role: 'admin' | 'agent'): Promise<string> => {
    const token = earlier[role];
    if (token && (await identify(deps, token))?.role === role) return token;
    const owner = { org: DEFAULT_ORG, user: first?.user ?? login, role };
    return (await transact(deps, (work) => issue(work, owner, { firstAdmin: role === 'admin' }))).token;
  };
  return { admin: await keepOrIssue('admin'), agent: await keepOrIssue('agent') };
}

async function issue(
  work: Pick<Work, 'tx' | 'now'>,
  owner: Identity,
  origin: { firstAdmin?: boolean; parentId?: string } = {},
): Promise<IssuedToken> {
  const { count } = await work.tx.organisation.createMany({ data: { id: owner.org }, skipDuplicates: true });
  if (count > 0) await enqueue(work, { org: owner.org, topic: 'organisation', subjectId: owner.org });
  const [id, token] = [newId('tok'), `llt_${randomText(40)}`];
  await work.tx.token.create({
    data: { id, hash: sha256(token), ...owner, ...origin, createdAt: work.now },
  });
  return { token, id, ...owner };
}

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

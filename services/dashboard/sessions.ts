import { randomText, sha256 } from '../../adapters/crypto.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import type { SignIn } from '../../domain/contract/dashboard.js';
import { Refusal } from '../../domain/errors.js';
import { DAY, later, MINUTE } from '../../domain/time.js';
import { holderOf } from '../access/tokens.js';
import type { Deps, Store } from '../store/deps.js';
import { type Caller, transact, write } from '../store/write.js';

/** Time enough to carry the link from a remote shell to a browser. */
const CODE_LASTS = 5 * MINUTE;
const SESSION_LASTS = 7 * DAY;

export function createSignIn(deps: Store, caller: Caller): Promise<SignIn> {
  const { tokenId } = caller;
  // Otherwise a session could renew itself for ever.
  if (!tokenId) throw new Refusal('FORBIDDEN', 'Signing in needs a token, not a dashboard session.');
  return write(deps, caller, async ({ tx, now }) => {
    await tx.session.deleteMany({ where: { expiresAt: { lte: now } } });
    const [code, expiresAt] = [randomText(40), later(now, CODE_LASTS)];
    await tx.session.create({ data: { hash: sha256(code), tokenId, started: false, expiresAt } });
    return { code, expiresAt: expiresAt.toISOString() };
  });
}

/** Trades a code, once, for the secret of a session. */
export function startSession(deps: Store, code: string): Promise<string> {
  return transact(deps, async ({ tx, now }) => {
    const secret = `lls_${randomText(40)}`;
    const { count } = await tx.session.updateMany({
      where: { hash: sha256(code), started: false, expiresAt: { gt: now } },
      data: { hash: sha256(secret), started: true, expiresAt: later(now, SESSION_LASTS) },
    });
    if (count === 0)
      throw new Refusal('UNAUTHENTICATED', 'This sign-in link was used already, or is too old.');
    return secret;
  });
}

/** A session lasts no longer than its token, and is a reviewer even where that is an admin's. */
export async function identifySession(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  secret: string,
): Promise<Caller | undefined> {
  const holder = holderOf(await tokenBehind(db.queries, secret, now()));
  return holder && { org: holder.org, user: holder.user, role: 'reviewer', firstAdmin: false };
}

async function tokenBehind(queries: Queries, secret: string, now: Date): Promise<Rows.Token | null> {
  const where = { hash: sha256(secret), started: true, expiresAt: { gt: now } };
  const session = await queries.session.findUnique({ where });
  return session && queries.token.findUnique({ where: { id: session.tokenId } });
}

export async function endSession({ db }: Pick<Deps, 'db'>, secret: string): Promise<void> {
  await db.queries.session.deleteMany({ where: { hash: sha256(secret) } });
}

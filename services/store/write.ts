import { seal, sha256, unseal } from '../../adapters/crypto.js';
import type { Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import type { Provider } from '../../domain/providers.js';
import type { Store } from './deps.js';
import { embedWritten } from './embed.js';

/** One transaction, and the one time that all its rows carry. */
export interface Work {
  tx: Queries;
  now: Date;
  /** Those that are on. The write gate refuses the others' scopes. */
  providers: Provider[];
  tombstoneKey: string;
  /** The memories that it made or changed, for `transact` to embed. */
  revised?: Set<string>;
}

export interface Caller extends Identity {
  firstAdmin: boolean;
  /** Absent for a dashboard session. */
  tokenId?: string;
  /** Their organisation has merged no project, which spares the request a query. */
  noAliases?: boolean;
  /** Present where the request carries an `Idempotency-Key`. */
  idempotency?: Idempotency;
}

interface Idempotency {
  id: string;
  requestHash: string;
  secret: string;
}

/** A reply can hold a new token or text that is later forgotten, so it is sealed with what only the caller has. */
export function idempotencyFor(token: string, key: string, request: string): Idempotency {
  const secret = JSON.stringify([token, key]);
  return { id: sha256(secret), requestHash: sha256(secret + request), secret };
}

/** For a request that commits its items one by one, each under a key of its own. */
export function forItem(caller: Caller, index: number): Caller {
  const { idempotency } = caller;
  return idempotency
    ? { ...caller, idempotency: { ...idempotency, id: `${idempotency.id}:${index}` } }
    : caller;
}

/** Runs `work` in a transaction. What it wrote to memory can be searched, by meaning too, once this resolves. */
export async function transact<T>(deps: Store, work: (work: Work) => Promise<T>): Promise<T> {
  await deps.background.settled(); // A write must see the deliveries of the replies before it.
  const revised = new Set<string>();
  const result = await deps.db.transaction((tx) =>
    work({ tx, now: deps.now(), providers: deps.policy.providers, tombstoneKey: deps.tombstoneKey, revised }),
  );
  await embedWritten(deps, [...revised]);
  return result;
}

/** Runs a request's write once: its key commits with it, and a repeat gets the first reply. `T` must be JSON. */
export function write<T>(
  deps: Store,
  { idempotency }: Caller,
  change: (work: Work) => Promise<T>,
): Promise<T> {
  if (!idempotency) return transact(deps, change);
  const { id, requestHash, secret } = idempotency;
  return transact(deps, async (work) => {
    // A concurrent repeat waits here until the first has committed or rolled back.
    const data = { id, requestHash, createdAt: work.now };
    const { count } = await work.tx.idempotencyKey.createMany({ data, skipDuplicates: true });
    const earlier = count === 0 ? await firstReply<T>(work.tx, idempotency) : undefined;
    if (earlier !== undefined) return earlier;
    const reply = await change(work);
    await work.tx.idempotencyKey.updateMany({
      where: { id },
      data: { reply: seal(JSON.stringify(reply), secret) },
    });
    return reply;
  });
}

/** The reply that this key already got, if any. */
export async function firstReply<T>(
  queries: Queries,
  idempotency: Idempotency | undefined,
): Promise<T | undefined> {
  const row = idempotency && (await queries.idempotencyKey.findUnique({ where: { id: idempotency.id } }));
  if (!row?.reply || !idempotency) return undefined;
  if (row.requestHash !== idempotency.requestHash) {
    throw new Refusal('KEY_REUSED', 'This Idempotency-Key was already used for a different request.');
  }
  return JSON.parse(unseal(row.reply, idempotency.secret));
}

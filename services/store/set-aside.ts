// How every queue, batch and playbook keeps one bad item from stopping the rest. The item stays pending where it is,
// and its queue passes over it for a while. So to try it again is only to delete its row here.
import { sha256 } from '../../adapters/crypto.js';
import { Prisma, type Queries } from '../../adapters/database/database.js';
import { type ErrorBody, Refusal } from '../../domain/errors.js';
import { describeItem, type ItemKind } from '../../domain/operations/set-aside.js';
import { DAY, HOUR, later } from '../../domain/time.js';
import type { Deps } from './deps.js';
import { causeOf, isOutage } from './outages.js';

/** Then it is tried again unasked, since an upgrade or other data may have mended it. */
const PASSED_OVER_FOR = HOUR;
/** Every playbook runs at least daily by default. An item that has not failed for this long has gone. */
const SHOWN_FOR = 2 * DAY;

type Needs = Pick<Deps, 'db' | 'now' | 'log'>;

interface Place {
  org: string;
  kind: ItemKind;
  /** The transaction that the items are processed in, if they share one. A bad item's writes alone are undone. */
  tx?: Queries;
}

interface Handling<Item, Result> {
  /** An id, or the name of a project, scope or log. Never users' text. */
  nameOf(item: Item): string;
  /** It is called again with fewer items after a failure, so it must be safe to repeat. */
  process(items: [Item, ...Item[]]): Promise<Result[]>;
  /** The result of an item that was set aside. By default it has none. */
  instead?(error: ErrorBody, item: Item): Result;
}

export interface Guard {
  /** The names that the queue must pass over for now. */
  skipped: string[];
  /** Processes one item. Undefined if it was set aside. An outage is thrown on, and sets nothing aside. */
  one<Result>(name: string, process: () => Promise<Result>): Promise<Result | undefined>;
  /** Processes items together, and in order. If that fails, it halves them until it has found the bad ones. */
  all<Item, Result>(items: Item[], handling: Handling<Item, Result>): Promise<Result[]>;
}

export async function guardItems(deps: Needs, place: Place): Promise<Guard> {
  const { org, kind, tx } = place;
  const queries = tx ?? deps.db.queries;
  const known = await queries.setAside.findMany({ where: { org, kind } });

  async function all<Item, Result>(items: Item[], handling: Handling<Item, Result>): Promise<Result[]> {
    const [first, ...rest] = items;
    if (first === undefined) return [];
    const process = (): Promise<Result[]> => handling.process([first, ...rest]);
    let tried = await attempt(tx, process);
    // A failure that does not repeat was not the item's, whether or not we know it for an outage.
    if ('error' in tried && items.length === 1) tried = await attempt(tx, process);

    if ('results' in tried) {
      const mended = known.filter(({ name }) => items.some((item) => handling.nameOf(item) === name));
      if (mended.length > 0)
        await queries.setAside.deleteMany({ where: { id: { in: mended.map(({ id }) => id) } } });
      return tried.results;
    }
    if (items.length === 1) {
      const error = await setAside(deps, place, handling.nameOf(first), tried.error);
      return handling.instead ? [handling.instead(error, first)] : [];
    }
    const half = Math.ceil(items.length / 2);
    return [...(await all(items.slice(0, half), handling)), ...(await all(items.slice(half), handling))];
  }

  return {
    skipped: known.filter(({ lastAt }) => lastAt > passedOverSince(deps)).map(({ name }) => name),
    all,
    async one(name, process) {
      return (await all([name], { nameOf: String, process: async () => [await process()] }))[0];
    },
  };
}

async function attempt<T>(
  tx: Queries | undefined,
  process: () => Promise<T>,
): Promise<{ results: T } | { error: unknown }> {
  if (tx) await tx.$executeRaw`SAVEPOINT item`;
  const tried = await process().then(
    (results) => ({ results }),
    (error: unknown) => ({ error }),
  );
  if ('error' in tried) {
    if (isOutage(tried.error)) throw tried.error;
    if (tx) await tx.$executeRaw`ROLLBACK TO SAVEPOINT item`;
  }
  if (tx) await tx.$executeRaw`RELEASE SAVEPOINT item`;
  return tried;
}

/** Records a bad item, and gives what to tell its sender. */
export async function setAside(
  { db, now, log }: Needs,
  { org, kind, tx = db.queries }: Place,
  name: string,
  error: unknown,
): Promise<ErrorBody> {
  const id = `aside_${sha256(JSON.stringify([org, kind, name])).slice(0, 12)}`;
  const cause = causeOf(error);
  log.error({ err: error, org, kind, id }, 'An item was set aside');
  await tx.setAside.upsert({
    where: { id },
    create: { id, org, kind, name, cause, count: 1, firstAt: now(), lastAt: now() },
    update: { cause, count: { increment: 1 }, lastAt: now() },
  });
  return new Refusal('INTERNAL', describeItem({ kind, name, cause }), { setAside: id }).toBody();
}

const passedOverSince = ({ now }: Pick<Deps, 'now'>): Date => later(now(), -PASSED_OVER_FOR);

/** `skipped` as a condition, for a query over all organisations. `item` is the columns with its org and its name. */
export function notSkipped(deps: Pick<Deps, 'now'>, kind: ItemKind, item: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(${item}) NOT IN (
    SELECT org, name FROM "SetAside" WHERE kind = ${kind} AND "lastAt" > ${passedOverSince(deps)})`;
}

export async function dropLapsedItems({ db, now }: Needs): Promise<void> {
  await db.queries.setAside.deleteMany({ where: { lastAt: { lt: later(now(), -SHOWN_FOR) } } });
}

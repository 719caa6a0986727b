import type { Deps, StoreWith } from './deps.js';
import { transact, type Work } from './write.js';

/**
 * PGlite answers no one else during a transaction, so a slice takes no further item after this long. That is no bound
 * on its length: the item under way, however slow, and the commit come on top.
 */
const SLICE_MS = 5;

/** Runs `work`, and all that it starts, so that each of its transactions and other queries lets agents' requests go first. */
export function asBulk<T>(deps: Pick<Deps, 'db' | 'priority'>, work: () => T): T {
  return deps.db.asBulk(() => deps.priority.waitForRequests(), work);
}

/** Lets agents' requests go first, then runs `work` as one transaction. On PGlite, one that comes meanwhile waits for it. */
export function bulkTransaction<T>(
  deps: StoreWith<'priority'>,
  work: (work: Work) => Promise<T>,
): Promise<T> {
  return asBulk(deps, () => transact(deps, work));
}

/** Maps items in order, and awaits `giveWay` between two items once `SLICE_MS` have passed. */
export async function mapInTurns<Item, Result>(
  items: Item[],
  map: (item: Item) => Result,
  giveWay: () => Promise<unknown>,
): Promise<Result[]> {
  const results: Result[] = [];
  let end = performance.now() + SLICE_MS;
  for (const item of items) {
    if (performance.now() > end) {
      await giveWay();
      end = performance.now() + SLICE_MS;
    }
    results.push(map(item));
  }
  return results;
}

/** Handles items in order, in transactions of one slice each. If one fails, those before it stay committed. */
export async function inShortTransactions<Item, Result>(
  deps: StoreWith<'priority'>,
  items: Item[],
  handle: (work: Work, item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const slice = async (work: Work): Promise<Result[]> => {
    const end = performance.now() + SLICE_MS;
    const done: Result[] = [];
    for (const item of items.slice(results.length)) {
      done.push(await handle(work, item));
      if (performance.now() > end) break;
    }
    return done;
  };
  while (results.length < items.length) results.push(...(await bulkTransaction(deps, slice)));
  return results;
}

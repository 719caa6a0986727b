import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StoreWith } from './deps.js';
import { transact, type Work } from './write.js';

/** PGlite answers no one else during a transaction. This is about as long as a search takes. */
const SLICE_MS = 8;

/** A transaction that no agent waits for. */
export async function inBulk<T>(deps: StoreWith<'rightOfWay'>, work: (work: Work) => Promise<T>): Promise<T> {
  await deps.rightOfWay.give();
  return transact(deps, work);
}

/** Maps items in order, and lets other work by every few milliseconds. */
export async function mapInTurns<Item, Result>(
  items: Item[],
  map: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let end = performance.now() + SLICE_MS;
  for (const item of items) {
    if (performance.now() > end) {
      await nextTurn();
      end = performance.now() + SLICE_MS;
    }
    results.push(map(item));
  }
  return results;
}

/** Handles items in order, in transactions of a few milliseconds. If one fails, those before it stay committed. */
export async function inSlices<Item, Result>(
  deps: StoreWith<'rightOfWay'>,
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
  while (results.length < items.length) results.push(...(await inBulk(deps, slice)));
  return results;
}

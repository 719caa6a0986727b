import { PAGE_ITEMS } from '../../domain/contract/scans.js';
import { batches } from '../../domain/tally.js';

/** Sends `items` a page at a time, and joins the results. */
export async function inPages<Item, Result>(
  items: Item[],
  send: (page: Item[]) => Promise<{ results: Result[] }>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const page of batches(items, PAGE_ITEMS)) results.push(...(await send(page)).results);
  return results;
}

import { PAGE_ITEMS } from '../../domain/contract/knowledge.js';

/** Sends `items` a page at a time, and joins the results. */
export async function inPages<Item, Result>(
  items: Item[],
  send: (page: Item[]) => Promise<{ results: Result[] }>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < items.length; from += PAGE_ITEMS)
    results.push(...(await send(items.slice(from, from + PAGE_ITEMS))).results);
  return results;
}

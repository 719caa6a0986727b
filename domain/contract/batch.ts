import { z } from 'zod';
import { type ErrorBody, Refusal } from '../errors.js';
import { LIMITS } from '../limits.js';

export const ItemError = z.object({
  error: z.object({ code: z.string(), message: z.string(), details: z.record(z.string(), z.unknown()) }),
});

/** Items are parsed one by one, so that a bad one fails alone. */
export function batchOf(items: string): z.ZodArray<z.ZodUnknown> {
  const limit = LIMITS.batchItems;
  return z.array(z.unknown()).max(limit, `may hold at most ${limit.toLocaleString('en')} ${items}`);
}

/** Handles items in order. A refusal becomes that item's result, so `handle` must refuse before it writes. */
export async function eachItem<Item, T>(
  items: Item[],
  handle: (item: Item) => Promise<T>,
): Promise<(T | { error: ErrorBody })[]> {
  const results: (T | { error: ErrorBody })[] = [];
  for (const item of items) {
    try {
      results.push(await handle(item));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      results.push({ error: error.toBody() });
    }
  }
  return results;
}

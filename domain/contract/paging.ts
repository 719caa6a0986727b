import { z } from 'zod';

export const Paging = z.object({
  cursor: z.string().max(500).optional().describe('The `nextCursor` of the page before'),
  limit: z.coerce.number<number>().int().min(1).max(1_000).default(100),
});
export type Paging = z.infer<typeof Paging>;

export const NextCursor = z.string().nullable();

export const NumericCursor = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,9}$/, 'is not one that this list gave')
    .transform(Number)
    .optional(),
});

/** Splits `limit + 1` rows into a page and the cursor of the next. */
export function pageOf<T>(
  rows: T[],
  limit: number,
  cursorOf: (row: T) => string,
): { rows: T[]; nextCursor: string | null } {
  const last = rows[limit - 1];
  return { rows: rows.slice(0, limit), nextCursor: rows.length > limit && last ? cursorOf(last) : null };
}

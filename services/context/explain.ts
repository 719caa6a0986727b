import type { Prisma, Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import type { ContextRequest } from '../../domain/context/context.js';
import type { Memory } from '../../domain/memory/memory.js';
import { visibleTo } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import { keywordQuery } from '../search/query.js';

const MOST_OF_A_SORT = 25;

/** The memories whose absence from a context someone may wonder at: those that they name, or else the likely. */
export async function likelyMissed(
  queries: Queries,
  who: Identity,
  scopes: string[],
  { explain, title }: ContextRequest,
): Promise<Memory[]> {
  const unforgotten = { status: { not: 'forgotten' } };
  const alike = { ...unforgotten, terms: { hasSome: keywordQuery(title).terms } };
  const sorts: Prisma.MemoryWhereInput[] = Array.isArray(explain)
    ? [{ id: { in: explain } }]
    : [
        { ...unforgotten, kind: { in: ['rule', 'preference'] } },
        { ...alike, scope: { in: scopes } },
        { ...unforgotten, scope: { in: scopes } },
        alike,
      ];
  const take = Array.isArray(explain) ? explain.length : MOST_OF_A_SORT;
  const missed: Memory[] = [];
  for (const sort of sorts) {
    const where = { AND: [visibleTo(who), sort] };
    missed.push(
      ...(await memoryViews(
        queries,
        await queries.memory.findMany({ where, orderBy: { updatedAt: 'desc' }, take }),
      )),
    );
  }
  return missed;
}

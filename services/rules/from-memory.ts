import type { Queries } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import type { Source } from '../../domain/memory/memory.js';
import { findMemory } from '../memory/read.js';
import { forgotten } from '../memory/tombstones.js';

/** The tasks behind a memory, which a rule that is made of it names as its sources too. */
export async function tasksBehind(queries: Queries, who: Identity, memoryId: string): Promise<Source[]> {
  if ((await findMemory(queries, who, memoryId)).status === 'forgotten') throw forgotten(memoryId);
  const sources = await queries.source.findMany({
    where: { memoryId, type: 'task' },
    orderBy: { arrival: 'asc' },
  });
  return sources.map(({ ref }) => ({ type: 'task', id: ref }));
}

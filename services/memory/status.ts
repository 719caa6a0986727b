import type { Rows } from '../../adapters/database/database.js';
import type { MemoryStatus } from '../../domain/memory/memory.js';
import type { Work } from '../write.js';
import { holdMemory } from './change.js';
import { type Author, revise } from './revisions.js';
import { forgotten } from './tombstones.js';

/** Verifies, makes provisional, enforces, supersedes or archives a memory. The status that it has adds no revision. */
export async function setStatus(
  work: Work,
  stale: Rows.Memory,
  status: Exclude<MemoryStatus, 'forgotten'>,
  by: Author,
): Promise<Rows.Memory> {
  const memory = await holdMemory(work, stale, by);
  if (memory.status === 'forgotten') throw forgotten(memory.id);
  return memory.status === status ? memory : revise(work, memory, { status }, by);
}

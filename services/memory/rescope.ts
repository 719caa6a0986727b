import type { Rows } from '../../adapters/database/database.js';
import type { Work } from '../write.js';
import { holdMemory } from './change.js';
import { lockScope } from './gate.js';
import { type Author, revise } from './revisions.js';
import { forgotten, refuseIfForgotten } from './tombstones.js';

/** Moves a memory to another scope, under its id. */
export async function rescope(
  work: Work,
  stale: Rows.Memory,
  scope: string,
  by: Author,
): Promise<Rows.Memory> {
  const memory = await holdMemory(work, stale, by);
  if (memory.status === 'forgotten') throw forgotten(memory.id);
  if (memory.scope === scope) return memory;
  await lockScope(work.tx, { org: memory.org, scope });
  await refuseIfForgotten(work.tx, { ...memory, scopes: [scope], signature: memory.signature ?? undefined });
  return revise(work, memory, { scope }, by);
}

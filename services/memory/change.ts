import type { Rows } from '../../adapters/database/database.js';
import { type Identity, requireRole } from '../../domain/access.js';
import type { Memory } from '../../domain/memory/memory.js';
import { isPersonal } from '../../domain/scopes.js';
import type { Deps } from '../deps.js';
import { type Caller, type Work, write } from '../write.js';
import { lockScope } from './gate.js';
import { findMemory } from './read.js';
import { memoryView } from './views.js';

/** Runs `change` on a memory that the caller can see, with its scope locked, as one request's write. */
export function changeMemory(
  deps: Deps,
  caller: Caller,
  id: string,
  change: (work: Work, memory: Rows.Memory) => Promise<Rows.Memory>,
): Promise<Memory> {
  return write(deps, caller, async (work) => {
    await lockScope(work.tx, await findMemory(work.tx, caller, id));
    // Read again: it may have changed while we waited for the lock.
    return memoryView(work.tx, await change(work, await findMemory(work.tx, caller, id)));
  });
}

export function requireEditor(who: Identity, memory: Rows.Memory): void {
  if (!isPersonal(memory.scope)) requireRole(who, 'reviewer', `Changing a memory in ${memory.scope}`);
}

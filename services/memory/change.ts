import type { Rows } from '../../adapters/database/database.js';
import { actorOf, type Identity, isPerson, requireRole } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import type { Memory } from '../../domain/memory/memory.js';
import { isPersonal } from '../../domain/scopes.js';
import type { Store } from '../store/deps.js';
import { type Caller, type Work, write } from '../store/write.js';
import { lockScope } from './gate.js';
import { findMemory } from './read.js';
import type { Author } from './revisions.js';
import { refuseClash } from './rule-clashes.js';
import type { Suspect } from './suspects.js';
import { memoryView } from './views.js';

/** Runs `change` on a memory that the caller can see, with its scope locked, as one request's write. */
export function changeMemory(
  deps: Store,
  caller: Caller,
  id: string,
  change: (work: Work, memory: Rows.Memory) => Promise<Rows.Memory>,
): Promise<Memory> {
  return write(deps, caller, async (work) => {
    await lockScopeOf(work, await findMemory(work.tx, caller, id));
    // Found again: it may have changed or moved while we waited for the lock.
    return memoryView(work.tx, await change(work, await findMemory(work.tx, caller, id)));
  });
}

/** Locks a memory's scope, and gives the memory as it is now. Only a person changes a rule. */
export async function lockMemory(work: Work, memory: Rows.Memory, by: Author): Promise<Rows.Memory> {
  if (memory.kind === 'rule' && by.sourceType !== 'person')
    throw new Refusal('FORBIDDEN', 'Only a reviewer changes a rule.');
  return lockScopeOf(work, memory);
}

async function lockScopeOf(work: Work, memory: Rows.Memory): Promise<Rows.Memory> {
  await lockScope(work.tx, memory);
  const current = await work.tx.memory.findUniqueOrThrow({ where: { id: memory.id } });
  return current.scope === memory.scope ? current : lockScopeOf(work, current);
}

export function authorOf(who: Identity, reason: string): Author {
  return { actor: actorOf(who), sourceType: isPerson(who) ? 'person' : 'agent', reason };
}

export function requireEditor(who: Identity, memory: Rows.Memory): void {
  if (!isPersonal(memory.scope)) requireRole(who, 'reviewer', `Changing a memory in ${memory.scope}`);
}

/** A rule's words must not repeat or contradict another rule that it meets. */
export async function refuseClashingRule(
  { tx }: Work,
  { org, step, project, paths, id }: Rows.Memory,
  text: string,
  suspects?: Suspect[],
): Promise<void> {
  if (step) await refuseClash(tx, { org, step, project, paths, text, id, suspects });
}

import type { Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import type { Memory, MemoryStatus } from '../../domain/memory/memory.js';
import { isPersonal } from '../../domain/scopes.js';
import type { Store } from '../store/deps.js';
import type { Caller, Work } from '../store/write.js';
import { authorOf, changeMemory, lockMemory, refuseClashingRule, requireEditor } from './change.js';
import { retire } from './contest.js';
import { reconcile } from './merge.js';
import { isLive } from './read.js';
import { type Author, noteChange, revise } from './revisions.js';
import { forgotten, refuseIfForgotten } from './tombstones.js';

/**
 * Verifies, makes provisional, enforces, supersedes or archives a memory. Earlier tasks do not undo the decision:
 * only later ones are weighed. The status that it already has adds no revision.
 */
export async function setStatus(
  work: Work,
  stale: Rows.Memory,
  status: Exclude<MemoryStatus, 'forgotten'>,
  by: Author,
): Promise<Rows.Memory> {
  const memory = await lockMemory(work, stale, by);
  if (memory.status === 'forgotten') throw forgotten(memory.id);
  if (memory.status === status) return memory;
  if (status === 'enforced' && isPersonal(memory.scope))
    throw new Refusal('INVALID', 'Only a project policy can be enforced, and this is personal.');

  const judged = { judgedAt: work.now, judgedBy: by.sourceType, mergedInto: null };
  if (status === 'superseded' || status === 'archived')
    return retire(work, memory, { status, ...judged }, by);
  if (isLive(memory)) return revise(work, memory, { status, ...judged }, by);
  await refuseIfForgotten(work, { ...memory, scopes: [memory.scope] });
  await refuseClashingRule(work, memory, memory.text);
  return reconcile(work, await revise(work, memory, { status, ...judged }, by), by);
}

/** A person's word that a memory holds. */
export function verifyMemory(deps: Store, caller: Caller, id: string, reason = 'Verified'): Promise<Memory> {
  return changeMemory(deps, caller, id, (work, memory) => verify(work, memory, authorOf(caller, reason)));
}

export async function verify(work: Work, memory: Rows.Memory, by: Author): Promise<Rows.Memory> {
  const row = isLive(memory) ? memory : await setStatus(work, memory, 'proven', by);
  if (row.sourceType === 'person' && row.status !== 'trial') return row;
  const status = row.status === 'trial' ? 'proven' : row.status;
  const vouched = await revise(
    work,
    row,
    { status, sourceType: 'person', judgedAt: work.now, judgedBy: 'person' },
    by,
  );
  await noteChange(work, by.actor, 'verification', vouched);
  return vouched;
}

export function archiveMemory(deps: Store, caller: Caller, id: string, reason = 'Archived'): Promise<Memory> {
  return changeMemory(deps, caller, id, (work, memory) => {
    requireEditor(caller, memory);
    return setStatus(work, memory, 'archived', authorOf(caller, reason));
  });
}

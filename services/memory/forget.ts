import type { Rows } from '../../adapters/database/database.js';
import { actorOf } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import type { Memory } from '../../domain/memory/memory.js';
import type { Deps } from '../deps.js';
import type { Caller, Work } from '../write.js';
import { authorOf, changeMemory, holdMemory, requireEditor } from './change.js';
import { noteChange } from './experiences.js';
import { type Author, revise } from './revisions.js';
import { layTombstone } from './tombstones.js';
import { BLANK } from './views.js';

/** Hides a memory at once and bars its return. The audit erases its text later, or `purge` does now. */
export function forgetMemory(deps: Deps, caller: Caller, id: string, purge = false): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    requireEditor(caller, memory);
    const row = await forget(work, memory, authorOf(caller, 'Forgotten'));
    return purge ? erase(work, row) : row;
  });
}

export async function forget(work: Work, stale: Rows.Memory, by: Author): Promise<Rows.Memory> {
  const memory = await holdMemory(work, stale, by);
  if (memory.status === 'forgotten') return memory;
  await layTombstone(work, memory);
  const row = await revise(work, memory, { status: 'forgotten', forgottenAt: work.now }, by);
  await noteChange(work, by.actor, 'forget', row);
  return row;
}

/** Lifts the tombstone, and brings the memory back if its text has not been erased. */
export function restoreMemory(deps: Deps, caller: Caller, id: string): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    if (memory.status !== 'forgotten')
      throw new Refusal('INVALID', `${id} is ${memory.status}, not forgotten.`);
    await work.tx.tombstone.deleteMany({ where: { memoryId: id } });
    const actor = actorOf(caller);
    if (memory.erasedAt) return revise(work, memory, {}, { actor, reason: 'Tombstone lifted' });
    const before = await work.tx.revision.findFirstOrThrow({
      where: { memoryId: id, status: { not: 'forgotten' } },
      orderBy: { number: 'desc' },
    });
    return revise(work, memory, { status: before.status, forgottenAt: null }, { actor, reason: 'Restored' });
  });
}

/** Blanks a forgotten memory's words wherever they were copied. This is the one exception to append-only. */
export async function erase({ tx, now }: Work, { id, org, signature }: Rows.Memory): Promise<Rows.Memory> {
  const where = { memoryId: id };
  await tx.revision.updateMany({ where, data: { text: '', reason: 'Erased' } });
  await tx.experience.updateMany({ where, data: { summary: '', evidence: {} } });
  await tx.delivery.updateMany({ where, data: { why: '' } });
  await tx.logFinding.deleteMany({ where });
  await tx.decision.updateMany({
    where: { proposal: { org, ruleId: id } },
    data: { text: null, reason: null },
  });
  await tx.proposal.updateMany({ where: { org, ruleId: id }, data: { text: '', reason: null } });
  if (signature) {
    const tasks = await tx.source.findMany({ where: { ...where, type: 'task' } });
    await tx.observation.deleteMany({
      where: { org, signature, taskId: { in: tasks.map(({ ref }) => ref) } },
    });
  }
  return tx.memory.update({ where: { id }, data: { ...BLANK, erasedAt: now } });
}

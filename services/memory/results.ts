import { actorOf } from '../../domain/access.js';
import type { Memory, ResultKind } from '../../domain/memory/memory.js';
import type { Deps } from '../deps.js';
import { findOwnTask } from '../tasks/rows.js';
import type { Caller } from '../write.js';
import { changeMemory } from './change.js';
import { reweigh } from './evidence.js';
import { addExperience } from './experiences.js';
import { forgotten } from './tombstones.js';

/** Records what came of applying a memory. A task has one result for it: the latest. */
export function reportResult(
  deps: Deps,
  caller: Caller,
  id: string,
  taskId: string,
  result: ResultKind,
): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    if (memory.status === 'forgotten') throw forgotten(id);
    const { org, project } = await findOwnTask(work.tx, caller, taskId);
    const where = { memoryId_taskId: { memoryId: id, taskId } };
    if ((await work.tx.memoryResult.findUnique({ where }))?.result === result) return memory;

    const actor = actorOf(caller);
    const data = { result, actor, createdAt: work.now };
    await work.tx.memoryResult.upsert({ where, create: { memoryId: id, taskId, ...data }, update: data });
    await addExperience(work, {
      org,
      project,
      kind: 'memory-result',
      actor,
      taskId,
      memoryId: id,
      summary: result,
      evidence: {},
    });
    return reweigh(work, memory, actor);
  });
}

import type { Rows } from '../../adapters/database/database.js';
import { actorOf, isPerson } from '../../domain/access.js';
import type { ResultReport } from '../../domain/contract/memory.js';
import { type Memory, MemoryKind, type ResultKind } from '../../domain/memory/memory.js';
import { isPersonal } from '../../domain/scopes.js';
import type { Deps } from '../deps.js';
import { findOwnTask } from '../tasks/rows.js';
import type { Caller, Work } from '../write.js';
import { authorOf, changeMemory } from './change.js';
import { correct } from './correct.js';
import { reweigh } from './evidence.js';
import { addExperience } from './experiences.js';
import { rememberOne } from './remember.js';
import { forgotten } from './tombstones.js';

/** Records what came of applying a memory. Better words rewrite it if the caller may; otherwise they contest it. */
export function reportResult(
  deps: Deps,
  caller: Caller,
  id: string,
  { taskId, result, text }: ResultReport,
): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    if (memory.status === 'forgotten') throw forgotten(id);
    const task = await findOwnTask(work.tx, caller, taskId);
    if (text && (isPerson(caller) || isPersonal(memory.scope))) {
      // The result is about the old words, so it is not held against the new.
      const earlier = { ...work, now: new Date(work.now.getTime() - 1) };
      await recordResult(earlier, memory, task, result, actorOf(caller));
      return correct(work, memory, { text }, authorOf(caller, `Corrected in the task ${taskId}`));
    }
    await recordResult(work, memory, task, result, actorOf(caller));
    const row = await reweigh(work, memory, actorOf(caller));
    if (!text) return row;
    const { scope, paths, operations, stages } = row;
    const [kind, key, project] = [MemoryKind.parse(row.kind), row.key ?? undefined, row.project ?? undefined];
    await rememberOne(work, caller, {
      text,
      scope,
      kind,
      key,
      project,
      paths,
      operations,
      stages,
      taskId,
      replaces: id,
    });
    return work.tx.memory.findUniqueOrThrow({ where: { id } });
  });
}

/** A task has one result for a memory: the latest. The caller holds the lock, and weighs the memory afterwards. */
export async function recordResult(
  work: Work,
  memory: Rows.Memory,
  { id: taskId, org, project }: Rows.Task,
  result: ResultKind,
  actor: string,
): Promise<void> {
  const memoryId = memory.id;
  const where = { memoryId_taskId: { memoryId, taskId } };
  if ((await work.tx.memoryResult.findUnique({ where }))?.result === result) return;
  const data = { result, actor, createdAt: work.now };
  await work.tx.memoryResult.upsert({ where, create: { memoryId, taskId, ...data }, update: data });
  await addExperience(work, {
    org,
    project,
    kind: 'memory-result',
    actor,
    taskId,
    memoryId,
    summary: result,
    evidence: {},
  });
}

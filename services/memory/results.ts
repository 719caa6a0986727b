import type { Rows } from '../../adapters/database/database.js';
import { actorOf, isPerson } from '../../domain/access.js';
import type { ResultReport } from '../../domain/contract/memory.js';
import type { Memory, ResultKind } from '../../domain/memory/memory.js';
import { isPersonal } from '../../domain/scopes.js';
import type { Store } from '../store/deps.js';
import { findOwnTask } from '../store/task-rows.js';
import type { Caller, Work } from '../store/write.js';
import { authorOf, changeMemory, lockMemory } from './change.js';
import { correct } from './correct.js';
import { updateStanding } from './evidence.js';
import { isLive } from './read.js';
import { rememberOne } from './remember.js';
import type { Author } from './revisions.js';
import { addExperience } from './revisions.js';
import { didWork } from './standing.js';
import { forgotten } from './tombstones.js';

/** Records what came of applying a memory. Better words rewrite it if the caller may; otherwise they contest it. */
export function reportResult(
  deps: Store,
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
    const row = await updateStanding(work, memory, actorOf(caller));
    if (!text) return row;
    const { scope, paths, operations, stages } = row;
    const [kind, key, project] = [row.kind, row.key ?? undefined, row.project ?? undefined];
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

/**
 * A task has one result for a memory: the latest. It counts if the task was given the memory and did some work, or if a
 * playbook read it from the task's actions. The caller holds the lock, and weighs the memory afterwards.
 */
export async function recordResult(
  work: Work,
  memory: Rows.Memory,
  task: Rows.Task,
  result: ResultKind,
  actor: string,
): Promise<void> {
  const [memoryId, { id: taskId, org, project }] = [memory.id, task];
  const where = { memoryId_taskId: { memoryId, taskId } };
  const earlier = await work.tx.memoryResult.findUnique({ where });
  const counts = earlier?.counts || actor.startsWith('playbook:') || (await couldApply(work, task, memory));
  if (earlier?.result === result && earlier.counts === counts) return;
  const data = { result, actor, counts, createdAt: work.now };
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

async function couldApply({ tx }: Work, task: Rows.Task, { id }: Rows.Memory): Promise<boolean> {
  const where = { org: task.org, taskId: task.id, memory: { OR: [{ id }, { mergedInto: id }] } };
  return didWork(task) && (await tx.delivery.count({ where })) > 0;
}

/** A task may speak of a memory before its first action has arrived, so what it said is weighed again at its end. */
export async function recheckResults(work: Work, task: Rows.Task, by: Author): Promise<void> {
  const { org, id: taskId } = task;
  if (!didWork(task)) return;
  const claimed = await work.tx.$queryRaw<Rows.Memory[]>`
    SELECT * FROM "Memory" WHERE org = ${org} AND kind <> 'rule' AND id IN (
      SELECT "memoryId" FROM "Source" WHERE type = 'task' AND ref = ${taskId}
      UNION SELECT "memoryId" FROM "MemoryResult" WHERE "taskId" = ${taskId} AND NOT counts)
    ORDER BY scope`;
  for (const stale of claimed) {
    const memory = await lockMemory(work, stale, by);
    if (await couldApply(work, task, memory))
      await work.tx.memoryResult.updateMany({
        where: { memoryId: memory.id, taskId },
        data: { counts: true },
      });
    if (isLive(memory)) await updateStanding(work, memory, by.actor);
  }
}

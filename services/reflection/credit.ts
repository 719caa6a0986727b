import type { Queries, Rows } from '../../adapters/database/database.js';
import type { ResultKind } from '../../domain/memory/memory.js';
import { followedAdvice, resultOfLesson } from '../../domain/reflection/credit.js';
import { agreedFix } from '../../domain/reflection/fix.js';
import type { Move } from '../../domain/reflection/trace.js';
import { holdMemory } from '../memory/change.js';
import { reweigh } from '../memory/evidence.js';
import { isLive, LIVE } from '../memory/read.js';
import { recordResult } from '../memory/results.js';
import type { Author } from '../memory/revisions.js';
import type { Work } from '../write.js';
import { failuresIn, latestObservations, traceOf } from './observations.js';

const BY: Author = {
  actor: 'playbook:task-outcome',
  sourceType: 'reflection',
  reason: 'Its result in a task',
};

/** Gives the memories that a task was shown the results that its actions prove. A reported result stands. */
export async function creditMemories(work: Work, task: Rows.Task): Promise<void> {
  const { org, id: taskId } = task;
  const shown = await work.tx.memory.findMany({
    where: {
      org,
      ...LIVE,
      kind: { in: ['fact', 'insight', 'procedure'] },
      deliveries: { some: { org, taskId } },
      results: { none: { taskId, actor: { not: BY.actor } } },
    },
    orderBy: { scope: 'asc' },
  });
  const trace = shown.length > 0 ? await traceOf(work.tx, task) : [];
  for (const stale of trace.length > 0 ? shown : []) {
    const result = await resultOf(work.tx, stale, task, trace);
    const memory = result && (await holdMemory(work, stale, BY));
    if (!memory || !isLive(memory)) continue;
    await recordResult(work, memory, task, result, BY.actor);
    await reweigh(work, memory, BY.actor);
  }
}

async function resultOf(
  queries: Queries,
  { org, signature, text, sourceType, scope }: Rows.Memory,
  { project, outcome }: Rows.Task,
  trace: Move[],
): Promise<ResultKind | undefined> {
  const followed = outcome !== 'failed' && followedAdvice(text, trace) ? 'used-successfully' : undefined;
  const where = { org, kind: 'failure', ...(!scope.startsWith('agent-type:') && { project }) };
  const failures = signature ? failuresIn(await latestObservations(queries, { ...where, signature })) : [];
  if (!signature || failures.length === 0) return followed;
  // Someone who rewrote the lesson may have named another fix than the one that tasks found.
  const rewritten = sourceType !== 'reflection' && sourceType !== 'model';
  const shown = resultOfLesson(signature, rewritten ? undefined : agreedFix(failures), trace);
  return rewritten ? (followed ?? shown) : shown;
}

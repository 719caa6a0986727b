import type { Rows } from '../../adapters/database/database.js';
import type { TracedAction } from '../../domain/actions/trace.js';
import { followedAdvice, resultOfFix } from '../../domain/learning/proof.js';
import type { ResultKind } from '../../domain/memory/memory.js';
import { lockMemory } from '../memory/change.js';
import { updateStanding } from '../memory/evidence.js';
import { isLive, LIVE } from '../memory/read.js';
import { recheckResults, recordResult } from '../memory/results.js';
import type { Author } from '../memory/revisions.js';
import type { Work } from '../store/write.js';
import { latestActions } from '../tasks/trace.js';
import { fixOf } from './learn.js';

const BY: Author = {
  actor: 'playbook:task-outcome',
  sourceType: 'reflection',
  reason: 'Its result in a task',
};

/** This runs in a transaction, so a very long task is judged by its end. */
const MOST_ACTIONS = 1_000;

/** Gives the memories that a task was shown the results that its actions prove. A reported result stands. */
export async function creditMemories(work: Work, task: Rows.Task): Promise<void> {
  const { org, id: taskId } = task;
  await recheckResults(work, task, BY);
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
  const trace = shown.length > 0 ? await latestActions(work.tx, task, MOST_ACTIONS) : [];
  for (const stale of trace.length > 0 ? shown : []) {
    const result = resultOf(stale, task, trace);
    const memory = result && (await lockMemory(work, stale, BY));
    if (!memory || !isLive(memory)) continue;
    await recordResult(work, memory, task, result, BY.actor);
    await updateStanding(work, memory, BY.actor);
  }
}

function resultOf(
  memory: Rows.Memory,
  { outcome }: Rows.Task,
  trace: TracedAction[],
): ResultKind | undefined {
  const { signature, text, sourceType } = memory;
  // Someone who rewrote the lesson may have named another fix than the one that tasks found.
  const fix = sourceType === 'reflection' || sourceType === 'model' ? fixOf(memory) : undefined;
  if (!fix && outcome !== 'failed' && followedAdvice(text, trace)) return 'used-successfully';
  return resultOfFix(signature, fix?.marks ?? [], trace);
}

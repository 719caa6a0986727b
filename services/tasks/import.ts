import { sha256 } from '../../adapters/crypto.js';
import { eachItem } from '../../domain/contract/batch.js';
import type { ImportResult } from '../../domain/contract/tasks.js';
import { parseInput } from '../../domain/parse.js';
import { keptAttempt } from '../../domain/tasks/journal.js';
import { TaskRecord } from '../../domain/tasks/task-record.js';
import type { Deps } from '../deps.js';
import { enqueue } from '../outbox/enqueue.js';
import { type Caller, type Work, write } from '../write.js';
import { reduceActions, storeActions, totalsOf } from './actions.js';
import { keptNote, newTaskColumns, taskKey } from './rows.js';

/** An organisation's imports share one workflow. */
export const IMPORT_SUBJECT = 'tasks';

/** Stores finished tasks. One whose id is known is left as it is, so importing twice changes nothing. */
export function importTasks(deps: Deps, caller: Caller, records: unknown[]): Promise<ImportResult[]> {
  return write(deps, caller, async (work) => {
    const results = await eachItem(records, (record) =>
      importTask(work, caller, parseInput(TaskRecord, record)),
    );
    if (results.some((result) => 'result' in result && result.result === 'created')) {
      await enqueue(work, { org: caller.org, topic: 'import', subjectId: IMPORT_SUBJECT });
    }
    return results;
  });
}

async function importTask(work: Work, caller: Caller, record: TaskRecord): Promise<ImportResult> {
  const { tx, now } = work;
  const { id = `import_${sha256(JSON.stringify(record)).slice(0, 20)}`, attempts = [] } = record;
  const ref = { org: caller.org, id };
  if (await tx.task.findUnique({ where: taskKey(ref), select: { id: true } }))
    return { id, result: 'existing' };

  const actions = reduceActions(record.actions);
  const startedAt = record.startedAt ?? actions[0]?.at ?? record.endedAt ?? now;
  const endedAt = record.endedAt ?? actions.at(-1)?.at ?? startedAt;
  const { count } = await tx.task.createMany({
    skipDuplicates: true,
    data: {
      id,
      ...newTaskColumns(caller, record),
      ...totalsOf(actions),
      status: 'done',
      outcome: record.outcome,
      summary: keptNote(record.summary),
      costUsd: record.costUsd,
      attemptCount: attempts.length,
      imported: true,
      outcomePending: true,
      reflectionPending: true,
      startedAt,
      endedAt,
      lastActivityAt: endedAt,
    },
  });
  if (count === 0) return { id, result: 'existing' };

  await storeActions(work, ref, actions, 0);
  const journal = attempts.map((attempt, i) => ({
    org: ref.org,
    taskId: id,
    number: i + 1,
    ...keptAttempt(attempt),
    createdAt: endedAt,
  }));
  if (journal.length > 0) await tx.attempt.createMany({ data: journal });
  return { id, result: 'created' };
}

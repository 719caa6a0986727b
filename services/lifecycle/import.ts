import { sha256 } from '../../adapters/crypto.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import { eachItem } from '../../domain/contract/batch.js';
import type { ImportResult } from '../../domain/contract/tasks.js';
import type { ErrorBody } from '../../domain/errors.js';
import { parseInput } from '../../domain/parse.js';
import { keptAttempt } from '../../domain/tasks/journal.js';
import { TaskRecord } from '../../domain/tasks/task-record.js';
import { evidencedOutcome } from '../conversations/ending.js';
import { findState } from '../conversations/rows.js';
import type { StoreWith } from '../store/deps.js';
import { enqueueGathered } from '../store/outbox.js';
import { currentProject } from '../store/project-aliases.js';
import { guardItems } from '../store/set-aside.js';
import { keptNote, lockTask, newTaskColumns, taskKey } from '../store/task-rows.js';
import { type Caller, type Work, write } from '../store/write.js';
import { type NewAction, readActions, storeActions, withoutStored } from '../tasks/actions.js';
import { wasErased } from '../tasks/erased.js';
import { noteFork, traceFork } from '../tasks/forks.js';

/** An organisation's imports share one workflow. */
export const IMPORT_SUBJECT = 'tasks';

type Read = { record: TaskRecord; actions: NewAction[] };
type Failed = { error: ErrorBody };

const idOf = (record: TaskRecord): string =>
  record.id ?? `import_${sha256(JSON.stringify(record)).slice(0, 20)}`;
const nameOf = (item: { record: TaskRecord } | Failed): string => ('record' in item ? idOf(item.record) : '');

/** Stores finished tasks. One whose id is known is left as it is, so importing twice changes nothing. */
export async function importTasks(
  deps: StoreWith<'priority'>,
  caller: Caller,
  records: unknown[],
): Promise<ImportResult[]> {
  const place = { org: caller.org, kind: 'import' } as const;
  const instead = (error: ErrorBody): Failed => ({ error });
  const parsed = await eachItem(records, async (given) => {
    await deps.priority.waitForRequests();
    return { record: parseInput(TaskRecord, given) };
  });
  const read = await (await guardItems(deps, place)).all<{ record: TaskRecord } | Failed, Read | Failed>(
    parsed,
    {
      nameOf,
      instead,
      process: (items) =>
        eachItem(items, async (item) => {
          await deps.priority.waitForRequests();
          return 'error' in item ? item : { ...item, actions: await readActions(deps, item.record.actions) };
        }),
    },
  );
  await deps.priority.waitForRequests();
  return write(deps, caller, async (work) => {
    const guard = await guardItems(deps, { ...place, tx: work.tx });
    const results = await guard.all<Read | Failed, ImportResult>(read, {
      nameOf,
      instead,
      process: (items) =>
        eachItem(items, async (item) =>
          'error' in item ? item : importTask(work, caller, item.record, item.actions),
        ),
    });
    if (results.some((result) => 'result' in result && ['created', 'extended'].includes(result.result))) {
      // More batches often follow, or a reflection that records the outcomes itself.
      await enqueueGathered(work, { org: caller.org, topic: 'import', subjectId: IMPORT_SUBJECT });
    }
    return results;
  });
}

async function importTask(
  work: Work,
  caller: Caller,
  given: TaskRecord,
  actions: NewAction[],
): Promise<ImportResult> {
  const { tx } = work;
  const { org, user } = caller;
  const id = idOf(given);
  const record = { ...given, id, project: await currentProject(tx, org, given.project) };
  if (!record.conversation || (await findState(tx, { org, id })) || (await wasErased(work, { org, id })))
    return storeTask(work, caller, record, actions);

  const { own, continues, copiedFrom } = await traceFork(
    tx,
    { org, id, user, project: record.project },
    actions,
  );
  if (continues) await noteFork(tx, { org, id: continues }, id);
  else if (copiedFrom && own.length === 0) return { id: copiedFrom, result: 'existing' };
  const stored = await storeTask(work, caller, { ...record, id: continues ?? id }, own);
  return copiedFrom ? { ...stored, copiedActions: actions.length - own.length } : stored;
}

async function storeTask(
  work: Work,
  caller: Caller,
  record: TaskRecord & { id: string },
  actions: NewAction[],
): Promise<ImportResult> {
  const { tx, now } = work;
  const { id, attempts = [] } = record;
  const ref = { org: caller.org, id };
  const failedActions = actions.filter(({ verdict }) => verdict === 'failed').length;
  // Hooks have recorded it, as a task of its own or within another.
  if (record.conversation && (await findState(tx, ref))) return { id, result: 'existing' };
  if (await tx.task.findUnique({ where: taskKey(ref), select: { id: true } })) {
    const extended =
      record.conversation && (await extend(work, caller, await lockTask(tx, ref), record, actions));
    return extended ? { id, result: 'extended', failedActions } : { id, result: 'existing' };
  }
  if (await wasErased(work, ref)) return { id, result: 'erased' };

  const startedAt = record.startedAt ?? actions[0]?.at ?? record.endedAt ?? now;
  const endedAt = record.endedAt ?? actions.at(-1)?.at ?? startedAt;
  const { count } = await tx.task.createMany({
    skipDuplicates: true,
    data: {
      id,
      ...newTaskColumns(caller, record),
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

  const data = await storeActions(work, { ...ref, actionCount: 0, openFailures: {} }, actions);
  const task = await tx.task.update({ where: taskKey(ref), data });
  if (record.conversation && record.outcome === 'unknown') await judge(tx, task);
  const journal = attempts.map((attempt, i) => ({
    org: ref.org,
    taskId: id,
    number: i + 1,
    ...keptAttempt(attempt),
    createdAt: endedAt,
  }));
  if (journal.length > 0) await tx.attempt.createMany({ data: journal });
  return { id, result: 'created', failedActions };
}

/** Adds a subagent's actions, or those made since the last import. False if there are none. */
async function extend(
  work: Work,
  caller: Caller,
  task: Rows.Task,
  record: TaskRecord,
  given: NewAction[],
): Promise<boolean> {
  const { tx } = work;
  if (!task.imported || task.user !== caller.user) return false;
  // Once actions have expired, an id that we lack is no proof that its action is new.
  const whole = (await tx.action.count({ where: { org: task.org, taskId: task.id } })) === task.actionCount;
  const unseen = given.filter(({ id, at }) => id && (whole || (at && at > task.lastActivityAt)));
  const actions = await withoutStored(tx, task, unseen);
  if (actions.length === 0) return false;

  const { endedAt = task.lastActivityAt } = record;
  const latest = endedAt >= task.lastActivityAt;
  const next = await tx.task.update({
    where: taskKey(task),
    data: {
      ...(await storeActions(work, task, actions)),
      reflectionPending: true,
      ...(latest && { endedAt, lastActivityAt: endedAt }),
    },
  });
  // A subagent that ended before its parent has no say in the outcome.
  if (latest && record.outcome === 'unknown') await judge(tx, next);
  return true;
}

async function judge(tx: Queries, task: Rows.Task): Promise<void> {
  const outcome = await evidencedOutcome(tx, task);
  if (outcome !== task.outcome)
    await tx.task.update({ where: taskKey(task), data: { outcome, outcomePending: true } });
}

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
import { asBulk } from '../store/bulk.js';
import type { Store, StoreWith } from '../store/deps.js';
import { enqueueGathered } from '../store/outbox.js';
import { currentProject } from '../store/project-aliases.js';
import { guardItems } from '../store/set-aside.js';
import { findTask, keptNote, lockTask, newTaskColumns, taskKey } from '../store/task-rows.js';
import { type Caller, forItem, type Work, write } from '../store/write.js';
import {
  type ActionRows,
  actionRows,
  insertActions,
  type NewAction,
  readActions,
  storeActions,
  withoutStored,
} from '../tasks/actions.js';
import { wasErased } from '../tasks/erased.js';
import { noteFork, traceFork } from '../tasks/forks.js';

/** An organisation's imports share one workflow. */
export const IMPORT_SUBJECT = 'tasks';

/** A transaction stores tasks up to about this many actions, or one that has more. PGlite answers no one else meanwhile. */
const ACTIONS_AT_ONCE = 60;
/** A task's own queries take about as long as storing this many actions. */
const TASK_AS_ACTIONS = 20;

/** A task, with all done that needs no transaction. */
type Read = { record: TaskRecord; actions: NewAction[]; rows: ActionRows };
type Failed = { error: ErrorBody };

const idOf = (record: TaskRecord): string =>
  record.id ?? `import_${sha256(JSON.stringify(record)).slice(0, 20)}`;
const nameOf = (item: { record: TaskRecord } | Failed): string => ('record' in item ? idOf(item.record) : '');
const instead = (error: ErrorBody): Failed => ({ error });

/** Stores finished tasks. One whose id is known is left as it is, so importing twice changes nothing. */
export function importTasks(
  deps: StoreWith<'priority'>,
  caller: Caller,
  records: unknown[],
): Promise<ImportResult[]> {
  return asBulk(deps, async () => {
    const results: ImportResult[] = [];
    for (const [index, group] of groupsOf(await readTasks(deps, caller, records)).entries())
      results.push(...(await storeGroup(deps, index === 0 ? caller : forItem(caller, index), group)));
    return results;
  });
}

async function readTasks(
  deps: StoreWith<'priority'>,
  { org }: Caller,
  records: unknown[],
): Promise<(Read | Failed)[]> {
  const giveWay = (): Promise<void> => deps.priority.waitForRequests();
  const parsed = await eachItem(records, async (given) => {
    await giveWay();
    return { record: parseInput(TaskRecord, given) };
  });
  const read = async (item: { record: TaskRecord } | Failed): Promise<Read | Failed> => {
    if ('error' in item) return item;
    await giveWay();
    const actions = await readActions(deps, item.record.actions, giveWay);
    await giveWay();
    return { ...item, actions, rows: actionRows(actions) };
  };
  const guard = await guardItems(deps, { org, kind: 'import' });
  return guard.all(parsed, { nameOf, instead, process: (items) => eachItem(items, read) });
}

/** By size and not by time, so that a request which is sent again falls into the same groups, under the same keys. */
function groupsOf(items: (Read | Failed)[]): (Read | Failed)[][] {
  const groups: (Read | Failed)[][] = [];
  let room = 0;
  for (const item of items) {
    const size = 'actions' in item ? TASK_AS_ACTIONS + item.actions.length : 0;
    if (size > room || groups.length === 0) {
      groups.push([]);
      room = TASK_AS_ACTIONS + ACTIONS_AT_ONCE;
    }
    groups.at(-1)?.push(item);
    room -= size;
  }
  return groups;
}

function storeGroup(deps: Store, caller: Caller, group: (Read | Failed)[]): Promise<ImportResult[]> {
  const { org } = caller;
  return write(deps, caller, async (work) => {
    const guard = await guardItems(deps, { org, kind: 'import', tx: work.tx });
    const results = await guard.all<Read | Failed, ImportResult>(group, {
      nameOf,
      instead,
      process: (items) =>
        eachItem(items, async (item) => ('error' in item ? item : importTask(work, caller, item))),
    });
    if (results.some((result) => 'result' in result && ['created', 'extended'].includes(result.result))) {
      // More batches often follow, or a reflection that records the outcomes itself.
      await enqueueGathered(work, { org, topic: 'import', subjectId: IMPORT_SUBJECT });
    }
    return results;
  });
}

async function importTask(work: Work, caller: Caller, read: Read): Promise<ImportResult> {
  const { tx } = work;
  const { org, user } = caller;
  const { record: given, actions } = read;
  const id = idOf(given);
  const record = { ...given, id, project: await currentProject(tx, org, given.project) };
  if (!record.conversation || (await findState(tx, { org, id })) || (await wasErased(work, { org, id })))
    return storeTask(work, caller, { ...read, record });

  const { own, continues, copiedFrom } = await traceFork(
    tx,
    { org, id, user, project: record.project },
    actions,
  );
  if (continues) await noteFork(tx, { org, id: continues }, id);
  else if (copiedFrom && own.length === 0) return { id: copiedFrom, result: 'existing' };
  const rows = copiedFrom ? actionRows(own) : read.rows;
  const stored = await storeTask(work, caller, {
    record: { ...record, id: continues ?? id },
    actions: own,
    rows,
  });
  return copiedFrom ? { ...stored, copiedActions: actions.length - own.length } : stored;
}

async function storeTask(
  work: Work,
  caller: Caller,
  { record, actions, rows }: Read & { record: { id: string } },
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
      ...rows.adds,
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

  await insertActions(work, ref, rows);
  if (record.conversation && record.outcome === 'unknown') await judge(tx, await findTask(tx, ref));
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

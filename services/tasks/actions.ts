import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import type { Action } from '../../domain/actions/action.js';
import { Excerpts, excerptsOf, OpenFailures, type Versions } from '../../domain/actions/excerpts.js';
import { type ReadAction, Reading, readAction } from '../../domain/actions/reading.js';
import type { Memory } from '../../domain/memory/memory.js';
import { sum } from '../../domain/tally.js';
import { storable } from '../../domain/text/clip.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { deliverForActions } from '../context/action-lessons.js';
import { mapInTurns } from '../store/bulk.js';
import type { Deps, Store } from '../store/deps.js';
import type { Caller, Work } from '../store/write.js';
import { applyEvent, changeTask } from './advance.js';
import { countKnownErrors } from './holdout.js';

/** An action that has been redacted and read, ready to store. */
export type NewAction = Omit<Action, keyof ReadAction | 'output' | 'said'> & ReadAction;

/** A file that is written again was most likely written this lately. */
const LATEST_VERSIONS = 20;

export function newAction({ policy }: Pick<Deps, 'policy'>, action: Action): NewAction {
  const { output: _output, said: _said, ...rest } = action;
  const read = readAction(action);
  if (policy.evidence === 'full') return { ...rest, ...read };
  const least = { diagnostics: read.diagnostics.slice(0, 1), printed: undefined, complete: undefined };
  return { ...rest, ...read, ...least, evidence: { complaints: [], edits: [] } };
}

/** This is most of the work of recording, so it is done before the transaction, and lets other requests by. */
export function readActions(
  deps: Pick<Deps, 'policy'>,
  actions: Action[],
  giveWay: () => Promise<unknown> = nextTurn,
): Promise<NewAction[]> {
  const seen = new Set<string>();
  const firstOfItsId = ({ id }: Action): boolean =>
    id === undefined || (!seen.has(id) && seen.add(id).has(id));
  return mapInTurns(actions.filter(firstOfItsId), (action) => newAction(deps, action), giveWay);
}

export async function recordActions(
  deps: Store,
  caller: Caller,
  id: string,
  actions: Action[],
): Promise<Memory[]> {
  const read = await readActions(deps, actions);
  return changeTask(deps, caller, id, async (work, task) => {
    await addActions(work, task, await withoutStored(work.tx, task, read));
    return deliverForActions(deps, work, task, read);
  });
}

/** Those of `actions` that the task does not have yet. */
export async function withoutStored<T extends { id?: string }>(
  tx: Queries,
  { org, id: taskId }: Ref,
  actions: T[],
): Promise<T[]> {
  const ids = actions.flatMap(({ id }) => id ?? []);
  if (ids.length === 0) return actions;
  const rows = await tx.action.findMany({ where: { org, taskId, id: { in: ids } }, select: { id: true } });
  const known = new Set(rows.map(({ id }) => id));
  return actions.filter(({ id }) => id === undefined || !known.has(id));
}

/** Appends to a locked task. */
export async function addActions(work: Work, task: Rows.Task, actions: NewAction[]): Promise<Rows.Task> {
  const increment = await countKnownErrors(work.tx, task, actions);
  const change = await storeActions(work, task, actions);
  return applyEvent(work, task, { type: 'actions' }, { ...change, knownErrors: { increment } });
}

/** Stores actions after those that a locked task has, and gives the change that its row needs. */
export async function storeActions(
  work: Work,
  task: Rows.Task,
  actions: NewAction[],
): Promise<Prisma.TaskUpdateInput> {
  const rewrites = task.actionCount > 0 && actions.some(({ written }) => written.length > 0);
  const versions = rewrites ? await versionsOf(work.tx, task) : undefined;
  const rows = actionRows(actions, task.actionCount, OpenFailures.parse(task.openFailures), versions);
  await insertActions(work, task, rows);
  const { actionCount, inputTokens, outputTokens, openFailures } = rows.adds;
  return {
    actionCount: { increment: actionCount },
    inputTokens: { increment: inputTokens },
    outputTokens: { increment: outputTokens },
    openFailures,
  };
}

export interface ActionRows {
  /** As one parameter, any number of rows is the same prepared statement. */
  json: string;
  /** What they add to their task's row. */
  adds: { actionCount: number; inputTokens: number; outputTokens: number; openFailures: OpenFailures };
}

/** Needs no transaction. By default the actions are a task's first. */
export function actionRows(
  actions: NewAction[],
  firstPosition = 0,
  openBefore: OpenFailures = {},
  versions: Versions = new Map(),
): ActionRows {
  const { excerpts, open } = excerptsOf(actions, openBefore, versions);
  const rows = actions.map((action, i) => {
    const { id, at, tool, input, cwd, exitCode, inputTokens, outputTokens } = action;
    return {
      position: firstPosition + i,
      ...{ id, at, tool, input, cwd, exitCode, inputTokens, outputTokens },
      ...resultColumns(action),
      excerpts: excerpts[i],
    };
  });
  return {
    json: JSON.stringify(rows, (_, value) => (typeof value === 'string' ? storable(value) : value)),
    adds: {
      actionCount: actions.length,
      inputTokens: sum(actions.map(({ inputTokens }) => inputTokens ?? 0)),
      outputTokens: sum(actions.map(({ outputTokens }) => outputTokens ?? 0)),
      openFailures: open,
    },
  };
}

export async function insertActions(
  { tx, now }: Work,
  { org, id }: Ref,
  { json }: ActionRows,
): Promise<void> {
  const shared = JSON.stringify({ org, taskId: id, receivedAt: now, cited: false });
  await tx.$executeRaw`
    INSERT INTO "Action"
    SELECT * FROM json_populate_recordset(json_populate_record(NULL::"Action", ${shared}::json), ${json}::json)`;
}

/** The columns that say how an action went. */
export function resultColumns(
  action: ReadAction,
): Pick<Prisma.ActionCreateManyInput, 'ok' | 'verdict' | 'reading' | 'excerpt' | 'signature'> {
  const { ok, verdict, diagnostics } = action;
  const [first] = diagnostics;
  return {
    ok,
    verdict,
    reading: Reading.parse(action),
    excerpt: first?.message,
    signature: first?.signature,
  };
}

async function versionsOf(tx: Queries, { org, id }: Ref): Promise<Versions> {
  const rows = await tx.$queryRaw<{ versions: unknown }[]>`
    SELECT excerpts -> 'versions' AS versions FROM "Action"
    WHERE org = ${org} AND "taskId" = ${id} AND excerpts -> 'versions' IS NOT NULL
    ORDER BY position DESC LIMIT ${LATEST_VERSIONS}`;
  return new Map(rows.reverse().flatMap((row) => Object.entries(Excerpts.parse(row).versions ?? {})));
}

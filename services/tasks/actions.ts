import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import { Failure } from '../../domain/failures/failure.js';
import type { Memory } from '../../domain/memory/memory.js';
import { type Action, type KeptAction, keptAction } from '../../domain/tasks/action.js';
import { storable } from '../../domain/text/clip.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { deliverLessons } from '../context/failure-lessons.js';
import type { Deps } from '../deps.js';
import { countKnownErrors } from '../measures/holdout.js';
import type { Caller, Work } from '../write.js';
import { applyEvent, changeTask } from './advance.js';

/** An action with its output reduced, ready to store. */
export type ReducedAction = Omit<Action, keyof KeptAction | 'output'> & KeptAction;

/** This is most of the work of recording, so it is done before the transaction. */
export function reduceActions(actions: Action[]): ReducedAction[] {
  const seen = new Set<string>();
  const firstOfItsId = ({ id }: Action): boolean =>
    id === undefined || (!seen.has(id) && seen.add(id).has(id));
  return actions.filter(firstOfItsId).map((action) => {
    const { output: _, ...rest } = action;
    return { ...rest, ...keptAction(action) };
  });
}

export function recordActions(deps: Deps, caller: Caller, id: string, actions: Action[]): Promise<Memory[]> {
  const reduced = reduceActions(actions);
  return changeTask(deps, caller, id, async (work, task) => {
    await addActions(work, task, await newActions(work.tx, task, reduced));
    return deliverLessons(
      deps,
      work,
      task,
      reduced.flatMap(({ failure }) => failure ?? []),
    );
  });
}

/** Those of `actions` that the task does not have yet. */
export async function newActions(
  tx: Queries,
  { org, id: taskId }: Ref,
  actions: ReducedAction[],
): Promise<ReducedAction[]> {
  const ids = actions.flatMap(({ id }) => id ?? []);
  if (ids.length === 0) return actions;
  const rows = await tx.action.findMany({ where: { org, taskId, id: { in: ids } }, select: { id: true } });
  const known = new Set(rows.map(({ id }) => id));
  return actions.filter(({ id }) => id === undefined || !known.has(id));
}

/** Appends to a locked task. */
export async function addActions(work: Work, task: Rows.Task, actions: ReducedAction[]): Promise<Rows.Task> {
  const increment = await countKnownErrors(
    work.tx,
    task,
    actions.flatMap(({ failure }) => failure ?? []),
  );
  const next = await applyEvent(
    work,
    task,
    { type: 'actions' },
    { ...incrementsFor(actions), knownErrors: { increment } },
  );
  await storeActions(work, task, actions, task.actionCount);
  return next;
}

export function incrementsFor(actions: ReducedAction[]): Prisma.TaskUpdateInput {
  const { actionCount, inputTokens, outputTokens } = totalsOf(actions);
  return {
    actionCount: { increment: actionCount },
    inputTokens: { increment: inputTokens },
    outputTokens: { increment: outputTokens },
  };
}

export function totalsOf(
  actions: ReducedAction[],
): Record<'actionCount' | 'inputTokens' | 'outputTokens', number> {
  const sum = (field: 'inputTokens' | 'outputTokens'): number =>
    actions.reduce((total, action) => total + (action[field] ?? 0), 0);
  return { actionCount: actions.length, inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens') };
}

export async function storeActions(
  { tx, now }: Work,
  { org, id: taskId }: Ref,
  actions: ReducedAction[],
  firstPosition: number,
): Promise<void> {
  const rows = actions.map(({ failure, ...action }, i): Prisma.ActionCreateManyInput => {
    return { ...action, ...failure, org, taskId, position: firstPosition + i, receivedAt: now, cited: false };
  });
  // As one parameter, any number of rows is the same prepared statement.
  const json = JSON.stringify(rows, (_, value) => (typeof value === 'string' ? storable(value) : value));
  await tx.$executeRaw`INSERT INTO "Action" SELECT * FROM json_populate_recordset(NULL::"Action", ${json}::json)`;
}

export function keptActionOf(row: Rows.Action): KeptAction & { position: number } {
  const { tool, input, cwd, ok, position } = row;
  return { tool, input, cwd, ok, position, failure: row.cause === null ? null : Failure.parse(row) };
}

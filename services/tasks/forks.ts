import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Ref } from '../../domain/workflow-contract.js';
import type { NewAction } from './actions.js';

/** Agents draw ids this long at random. A shorter one may be a counter, which every conversation starts again. */
const isUnique = (id: string): boolean => id.length >= 20;

type Fork = Pick<Rows.Task, 'org' | 'id' | 'user' | 'project'>;

/**
 * A fork of a conversation starts with a copy of its calls, under their ids. Gives the actions that are the
 * conversation's own, and the imported task that they continue, so that what happened once is counted once.
 */
export async function traceFork(
  tx: Queries,
  { org, id, user, project }: Fork,
  actions: NewAction[],
): Promise<{ own: NewAction[]; continues?: string; copiedFrom?: string }> {
  const others = { org, user, project, id: { not: id } };
  const known = await tx.task.findFirst({ select: { id: true }, where: { ...others, forkIds: { has: id } } });
  const ids = actions.flatMap((action) => action.id ?? []);
  const times = actions.flatMap(({ at }) => at ?? []);
  const stored = await tx.action.findMany({
    select: { id: true, at: true, input: true, task: { select: { id: true, imported: true } } },
    where: {
      org,
      id: { in: ids },
      OR: [{ id: { in: ids.filter(isUnique) } }, { at: { in: times } }],
      task: others,
    },
  });
  const originals = actions.map((action) => stored.find((other) => isSameCall(action, other))?.task);
  const last = originals.findLast(Boolean);
  const hasOwnTask = last && (await tx.task.count({ where: { org, id } })) > 0;
  return {
    own: actions.filter((_, i) => !originals[i]),
    continues: known?.id ?? (last?.imported && !hasOwnTask ? last.id : undefined),
    copiedFrom: last?.id,
  };
}

/** Later parts of the fork go to the same task, even once the actions that they share have expired. */
export async function noteFork(tx: Queries, { org, id }: Ref, forkId: string): Promise<void> {
  await tx.task.updateMany({
    where: { org, id, NOT: { forkIds: { has: forkId } } },
    data: { forkIds: { push: forkId } },
  });
}

function isSameCall({ id, at, input }: NewAction, other: Pick<Rows.Action, 'id' | 'at' | 'input'>): boolean {
  if (!id || id !== other.id) return false;
  if (isUnique(id)) return true;
  return at !== undefined && at.getTime() === other.at?.getTime() && input === other.input;
}

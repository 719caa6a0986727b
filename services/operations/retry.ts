import { notFound } from '../../domain/errors.js';
import { kindOf } from '../../domain/operations/set-aside.js';
import { unique } from '../../domain/tally.js';
import { queueRun } from '../playbooks/runs.js';
import type { Store } from '../store/deps.js';
import { type Caller, write } from '../store/write.js';

/** Puts one item that was set aside, or all, back in its queue, and runs the playbooks that take them up. */
export function retrySetAside(
  deps: Store,
  caller: Caller,
  { id }: { id?: string },
): Promise<{ retried: number }> {
  const { org } = caller;
  return write(deps, caller, async (work) => {
    const kinds = await work.tx.setAside.groupBy({ by: ['kind'], where: { org, id } });
    if (id !== undefined && kinds.length === 0) throw notFound('item set aside', id);
    const { count } = await work.tx.setAside.deleteMany({ where: { org, id } });
    for (const playbook of unique(kinds.flatMap(({ kind }) => kindOf(kind).playbook ?? [])).sort())
      await queueRun(work, org, playbook);
    return { retried: count };
  });
}

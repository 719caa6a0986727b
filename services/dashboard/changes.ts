import type { Identity } from '../../domain/access.js';
import { takesWrites } from '../operations/monitoring.js';
import type { Deps } from '../store/deps.js';

/** Every dashboard in view asks this every few seconds. Its cost does not grow with the store. */
export async function readStamp(deps: Pick<Deps, 'db' | 'temporal'>, { org }: Identity): Promise<string> {
  const reachable = await deps.temporal.reachable();
  const writable = await takesWrites(deps);
  const { _sum } = await deps.db.queries.changeCount.aggregate({ where: { org }, _sum: { count: true } });
  return [_sum.count ?? 0, Number(reachable), Number(writable)].join('.');
}

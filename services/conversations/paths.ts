import type { Queries, Rows } from '../../adapters/database/database.js';
import { coversPath } from '../../domain/context/reach.js';
import { LIVE_STATUSES } from '../../domain/memory/memory.js';
import { scopesFor } from '../../domain/scopes.js';

/** Whether any memory is limited to one of these paths. Most have none, and this costs far less than a context. */
export async function haveMemories(queries: Queries, task: Rows.Task, paths: string[]): Promise<boolean> {
  if (paths.length === 0) return false;
  // The sum is the condition of a partial index.
  const limits = await queries.$queryRaw<{ globs: string[] }[]>`
    SELECT DISTINCT paths AS globs FROM "Memory"
    WHERE org = ${task.org} AND scope = ANY(${scopesFor(task)}::text[]) AND status = ANY(${LIVE_STATUSES}::text[])
      AND cardinality(paths) + cardinality(operations) + cardinality(stages) > 0 AND cardinality(paths) > 0`;
  return limits.some(({ globs }) => paths.some((path) => coversPath(globs, path)));
}

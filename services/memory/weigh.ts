import type { Queries, Rows } from '../../adapters/database/database.js';
import { Memory, type MemoryStatus } from '../../domain/memory/memory.js';
import { type Evidence, statusOnEvidence } from '../../domain/memory/standing.js';

/** Standing follows the latest tasks, so that weighing costs the same however old a memory is. */
const WINDOW = 100;

const Standing = Memory.pick({ kind: true, status: true, contested: true, sourceType: true });

/** The tasks that stand behind a memory, and the status that those since it was last judged give it. */
export async function weigh(
  queries: Queries,
  memory: Rows.Memory,
): Promise<{ status: MemoryStatus; taskCount: number }> {
  const tasks = await queries.$queryRaw<{ shown: Evidence; counts: boolean; taskCount: number }[]>`
    WITH evidence AS (
      SELECT DISTINCT ON (task) * FROM (
        SELECT ref AS task, CASE WHEN proves THEN 'observed' ELSE 'met' END AS shown, "createdAt", 2 AS rank FROM "Source"
        WHERE "memoryId" = ${memory.id} AND type = 'task'
        UNION ALL
        SELECT "taskId", result, "createdAt", 1 FROM "MemoryResult"
        WHERE "memoryId" = ${memory.id} AND result NOT IN ('ignored', 'overridden')
      ) AS every ORDER BY task, rank
    )
    SELECT shown, "createdAt" >= ${memory.judgedAt ?? new Date(0)} AS counts,
      (count(*) FILTER (WHERE shown IN ('observed', 'met', 'used-successfully')) OVER ())::int AS "taskCount"
    FROM evidence ORDER BY "createdAt" DESC, rank, task LIMIT ${WINDOW}`;
  const evidence = tasks.filter(({ counts }) => counts).map(({ shown }) => shown);
  return {
    status: statusOnEvidence(Standing.parse(memory), evidence.reverse()),
    taskCount: tasks[0]?.taskCount ?? 0,
  };
}

import type { Queries, Rows } from '../../adapters/database/database.js';
import { Memory, type MemoryStatus } from '../../domain/memory/memory.js';
import { type Evidence, statusOnEvidence } from '../../domain/memory/standing.js';

/** Standing follows the latest tasks, so that weighing costs the same however old a memory is. */
const WINDOW = 100;

const Standing = Memory.pick({ kind: true, status: true, contested: true, sourceType: true, text: true });

/** The tasks that stand behind a memory, and the status that those since it was last judged give it. */
export async function standingFromEvidence(
  queries: Queries,
  memory: Rows.Memory,
): Promise<{ status: MemoryStatus; taskCount: number }> {
  const tasks = await queries.$queryRaw<
    { task: string; shown: Evidence; counts: boolean; taskCount: number }[]
  >`
    WITH evidence AS (
      SELECT DISTINCT ON (task) * FROM (
        SELECT ref AS task, CASE WHEN proves THEN 'observed' ELSE 'met' END AS shown, "createdAt", 2 AS rank FROM "Source"
        WHERE "memoryId" = ${memory.id} AND type = 'task'
        UNION ALL
        SELECT "taskId", result, "createdAt", 1 FROM "MemoryResult"
        WHERE "memoryId" = ${memory.id} AND counts AND result NOT IN ('ignored', 'overridden')
      ) AS every ORDER BY task, rank
    )
    SELECT task, shown, "createdAt" >= ${memory.judgedAt ?? new Date(0)} AS counts,
      (count(*) FILTER (WHERE shown IN ('observed', 'met', 'used-successfully')) OVER ())::int AS "taskCount"
    FROM evidence ORDER BY "createdAt" DESC, rank, task LIMIT ${WINDOW}`;
  const current = tasks.filter(({ counts }) => counts);
  const idle = await tasksWithoutWork(
    queries,
    memory.org,
    current.map(({ task }) => task),
  );
  const evidence = current.map(({ task, shown }) => (idle.includes(task) ? 'met' : shown));
  return {
    status: statusOnEvidence(Standing.parse(memory), evidence.reverse()),
    taskCount: tasks[0]?.taskCount ?? 0,
  };
}

/** A task with no action and no attempt has seen nothing, whatever its agent says. */
export const didWork = (task: Pick<Rows.Task, 'actionCount' | 'attemptCount'>): boolean =>
  task.actionCount + task.attemptCount > 0;

async function tasksWithoutWork(queries: Queries, org: string, taskIds: string[]): Promise<string[]> {
  if (taskIds.length === 0) return [];
  const select = { id: true, actionCount: true, attemptCount: true };
  const tasks = await queries.task.findMany({ select, where: { org, id: { in: taskIds } } });
  return tasks.filter((task) => !didWork(task)).map(({ id }) => id);
}

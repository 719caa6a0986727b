import type { Queries } from '../../adapters/database/database.js';
import { OWN_SOURCES } from '../../domain/logs/record.js';
import {
  type Repetition,
  SILENT_AFTER,
  STORM_REPEATS,
  type TaskFacts,
  taskAnomalies,
} from '../../domain/logs/task-anomalies.js';
import type { Page } from '../../domain/playbooks.js';
import { DAY, later } from '../../domain/time.js';
import type { Store } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { settleFindings } from './findings.js';

/** Enough for a sure threshold, and few enough that it follows a change of model. */
const LATEST_TASKS = 2_000;
const STORM_LASTS = DAY;

/** The task records are a log too. They hold the whole state, so each run judges them afresh. */
export async function analyseTasks(deps: Store, org: string): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'log-analysis' });
  const counts = await guard.one(OWN_SOURCES.tasks, async () => {
    const current = taskAnomalies(await readFacts(deps.db.queries, org, deps.now()));
    return transact(deps, (work) => settleFindings(work, org, OWN_SOURCES.tasks, current));
  });
  return { more: false, counts: counts ?? {} };
}

async function readFacts(queries: Queries, org: string, now: Date): Promise<TaskFacts> {
  const stuck = await queries.task.findMany({
    where: {
      org,
      OR: [
        { status: 'needs-human' },
        { status: 'running', lastActivityAt: { lte: later(now, -SILENT_AFTER) } },
      ],
    },
    select: { id: true, project: true, status: true, lastActivityAt: true },
    orderBy: { arrival: 'asc' },
  });
  const ended = await queries.task.findMany({
    where: {
      org,
      outcome: { in: ['succeeded', 'failed'] },
      OR: [{ inputTokens: { gt: 0 } }, { outputTokens: { gt: 0 } }],
    },
    select: { agentType: true, outcome: true, inputTokens: true, outputTokens: true, lastActivityAt: true },
    orderBy: { arrival: 'desc' },
    take: LATEST_TASKS,
  });
  // Within one run of equal calls, position and row number rise together.
  const repetitions = await queries.$queryRaw<Repetition[]>`
    SELECT a."taskId", t.project, count(*)::int AS count,
      (extract(epoch FROM min(a.at)) * 1000)::float8 AS "firstAt", (extract(epoch FROM max(a.at)) * 1000)::float8 AS "lastAt"
    FROM (
      SELECT "taskId", tool, input, coalesce(at, "receivedAt") AS at,
        position - row_number() OVER (PARTITION BY "taskId", tool, input ORDER BY position) AS run
      FROM "Action" WHERE org = ${org} AND NOT ok AND "receivedAt" > ${later(now, -STORM_LASTS)}) a
    JOIN "Task" t ON t.org = ${org} AND t.id = a."taskId"
    GROUP BY a."taskId", t.project, a.tool, a.input, a.run HAVING count(*) >= ${STORM_REPEATS}
    ORDER BY "firstAt", a."taskId"`;

  return {
    repetitions,
    stuck: stuck.map((task) => ({
      ...task,
      waitsForPerson: task.status === 'needs-human',
      lastActivityAt: task.lastActivityAt.getTime(),
    })),
    spends: ended.map((task) => ({
      agentType: task.agentType,
      at: task.lastActivityAt.getTime(),
      tokens: Number(task.inputTokens + task.outputTokens),
      failed: task.outcome === 'failed',
    })),
  };
}

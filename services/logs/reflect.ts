import { sha256 } from '../../adapters/crypto.js';
import { lessonsFromLogs, type Sighting } from '../../domain/logs/lessons.js';
import type { Page } from '../../domain/playbooks.js';
import type { Deps } from '../deps.js';
import { remember, sourcesOf } from '../learning/learn.js';
import { transact } from '../write.js';

const PAGE = 20;

/** Draws lessons from the errors that finished tasks logged. A line stays pending until its task has ended. */
export function reflectOnLogs(deps: Deps, org: string): Promise<Page> {
  return transact(deps, async (work) => {
    const shapes = await work.tx.$queryRaw<{ shape: string }[]>`
      WITH ready AS (
        SELECT r.id, r.shape FROM "LogRecord" r JOIN "Task" t ON t.org = r.org AND t.id = r."taskId"
        WHERE r.org = ${org} AND r."reflectionPending" AND t."endedAt" IS NOT NULL),
      cleared AS (
        UPDATE "LogRecord" SET "reflectionPending" = false
        WHERE id IN (SELECT id FROM ready WHERE shape IN (SELECT DISTINCT shape FROM ready LIMIT ${PAGE}))
        RETURNING shape)
      SELECT DISTINCT shape FROM cleared`;
    let logLessons = 0;
    for (const { shape } of shapes) {
      const sightings = await work.tx.$queryRaw<Sighting[]>`
        SELECT id AS "taskId", project, "agentType", outcome FROM "Task"
        WHERE org = ${org} AND "endedAt" IS NOT NULL AND id IN (
          SELECT "taskId" FROM "LogRecord" WHERE org = ${org} AND "taskId" IS NOT NULL AND failing AND shape = ${shape})
        ORDER BY arrival`;
      const signature = `logged:${sha256(shape).slice(0, 16)}`;
      for (const { taskIds, ...lesson } of lessonsFromLogs(shape, sightings)) {
        const sources = sourcesOf(taskIds);
        const { result } = await remember(work, 'reflection', {
          ...lesson,
          org,
          signature,
          sources,
          firstHand: true,
        });
        if (result !== 'refused') logLessons += 1;
      }
    }
    return { more: shapes.length === PAGE, counts: { logLessons } };
  });
}

import { sha256 } from '../../adapters/crypto.js';
import { lessonsFromLogs, type Sighting } from '../../domain/logs/lessons.js';
import type { Page } from '../../domain/playbooks.js';
import { remember, sourcesOf } from '../learning/learn.js';
import type { Store } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { transact, type Work } from '../store/write.js';

const PAGE = 20;

/** Draws lessons from the errors that finished tasks logged. A line stays pending until its task has ended. */
export async function reflectOnLogs(deps: Store, org: string): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'logged-error' });
  const shapes = await deps.db.queries.$queryRaw<{ shape: string; name: string }[]>`
    SELECT DISTINCT r.shape, name
    FROM "LogRecord" r JOIN "Task" t ON t.org = r.org AND t.id = r."taskId", left(md5(r.shape), 8) AS name
    WHERE r.org = ${org} AND r."reflectionPending" AND t."endedAt" IS NOT NULL AND name <> ALL(${guard.skipped}::text[])
    LIMIT ${PAGE}`;
  let logLessons = 0;
  for (const { shape, name } of shapes)
    logLessons += (await guard.one(name, () => transact(deps, (work) => learnFrom(work, org, shape)))) ?? 0;
  return { more: shapes.length === PAGE, counts: { logLessons } };
}

async function learnFrom(work: Work, org: string, shape: string): Promise<number> {
  await work.tx.$executeRaw`
    UPDATE "LogRecord" r SET "reflectionPending" = false FROM "Task" t
    WHERE r.org = ${org} AND r."reflectionPending" AND r.shape = ${shape}
      AND t.org = r.org AND t.id = r."taskId" AND t."endedAt" IS NOT NULL`;
  const sightings = await work.tx.$queryRaw<Sighting[]>`
    SELECT id AS "taskId", project, "agentType", outcome FROM "Task"
    WHERE org = ${org} AND "endedAt" IS NOT NULL AND id IN (
      SELECT "taskId" FROM "LogRecord" WHERE org = ${org} AND "taskId" IS NOT NULL AND failing AND shape = ${shape})
    ORDER BY arrival`;
  const signature = `logged:${sha256(shape).slice(0, 16)}`;
  let lessons = 0;
  for (const { taskIds, ...lesson } of lessonsFromLogs(shape, sightings)) {
    const sources = sourcesOf(taskIds);
    const { result } = await remember(work, 'reflection', {
      ...lesson,
      org,
      signature,
      sources,
      firstHand: true,
    });
    if (result !== 'refused') lessons += 1;
  }
  return lessons;
}

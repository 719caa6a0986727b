import type { Rows } from '../../adapters/database/database.js';
import { pathsOfEvidence } from '../../domain/memory/reach.js';
import { projectScope } from '../../domain/scopes.js';
import { lockMemory } from '../memory/change.js';
import { revise } from '../memory/revisions.js';
import type { Work } from '../store/write.js';
import { byReflection } from './learn.js';

const MOST_LESSONS = 200;
const LATEST_TASKS = 200;

/** Limits a project's lessons to the folder that their evidence lies in, and lifts that limit when it spreads. */
export async function narrowLessons(work: Work, org: string, project: string): Promise<number> {
  const { tx } = work;
  const latest = await tx.task.findMany({
    select: { id: true, paths: true },
    where: { org, project, endedAt: { not: null }, reflectionPending: false, paths: { isEmpty: false } },
    orderBy: { arrival: 'desc' },
    take: LATEST_TASKS,
  });
  if (latest.length === 0) return 0;
  const lessons = await tx.$queryRaw<(Rows.Memory & { bearing: Record<string, string[]> })[]>`
    SELECT m.*, (
      SELECT coalesce(jsonb_object_agg(t.id, coalesce(t.paths, '{}')), '{}') FROM "Task" t WHERE t.org = m.org AND t.id IN (
        SELECT ref FROM "Source" WHERE "memoryId" = m.id AND type = 'task'
        UNION SELECT "taskId" FROM "MemoryResult" WHERE "memoryId" = m.id AND counts AND result = 'used-successfully')
    ) AS bearing
    FROM "Memory" m
    WHERE org = ${org} AND scope = ${projectScope(project)} AND kind = 'insight' AND status IN ('trial', 'proven')
      AND "sourceType" IN ('reflection', 'journal', 'model', 'agent') AND "taskCount" > 1 AND (narrowed OR cardinality(paths) = 0)
    ORDER BY "taskCount" DESC LIMIT ${MOST_LESSONS}`;

  let changed = 0;
  for (const { bearing, ...lesson } of lessons) {
    const others = latest.filter(({ id }) => !Object.hasOwn(bearing, id)).map(({ paths }) => paths);
    const paths = pathsOfEvidence(Object.values(bearing), others);
    if (paths.join() === lesson.paths.join()) continue;
    const narrowed = paths.length > 0;
    const by = byReflection(
      narrowed ? 'All its evidence lies in one folder' : 'Its evidence no longer lies in one folder',
    );
    if ((await lockMemory(work, lesson, by)).revision !== lesson.revision) continue;
    await revise(work, lesson, { paths, narrowed }, by);
    changed += 1;
  }
  return changed;
}

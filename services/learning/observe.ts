import { isDeepStrictEqual } from 'node:util';
import type { Rows } from '../../adapters/database/database.js';
import { LONGEST_EPISODE } from '../../domain/learning/episodes.js';
import { Detail, type Observation, observationsIn } from '../../domain/learning/observation.js';
import type { Page } from '../../domain/playbooks.js';
import { storable } from '../../domain/text/clip.js';
import { bulkTransaction } from '../store/bulk.js';
import type { StoreWith } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import type { Work } from '../store/write.js';
import { traceOf } from '../tasks/trace.js';

const PAGE = 100;

/** Reduces a page of tasks to observations. A task that has gone on since is read again. */
export async function observeTasks(
  deps: StoreWith<'priority'>,
  org: string,
  project?: string,
): Promise<Page> {
  const { queries } = deps.db;
  const guard = await guardItems(deps, { org, kind: 'reflection' });
  const due = await queries.task.findMany({
    where: { org, project, reflectionPending: true, id: { notIn: guard.skipped } },
    orderBy: { arrival: 'asc' },
    take: PAGE,
  });
  let setAside = 0;
  for (const task of due) {
    const observed = await guard.one(task.id, async () => {
      const observations = observationsIn(await traceOf(deps, task));
      await bulkTransaction(deps, (work) => store(work, task, observations));
      return true;
    });
    if (!observed) setAside += 1;
  }
  return {
    more: due.length === PAGE,
    counts: { tasks: due.length, ...(setAside > 0 && { 'set aside': setAside }) },
  };
}

async function store(work: Work, task: Rows.Task, observations: Observation[]): Promise<void> {
  const { tx, now } = work;
  const { org, id: taskId, project, agentType, user, actionCount, lastActivityAt } = task;
  // It stays pending if it has moved on while it was being read.
  const present = await tx.$executeRaw`
    UPDATE "Task" SET "reflectionPending" = ("actionCount", "lastActivityAt") <> (${actionCount}, ${lastActivityAt})
    WHERE org = ${org} AND id = ${taskId}`;
  if (present === 0) return; // It was erased meanwhile.

  const earlier = await tx.observation.findMany({ where: { org, taskId } });
  const stands = (row: Rows.Observation): boolean =>
    observations.some(
      ({ signature, detail }) => signature === row.signature && !improves(detail, Detail.parse(row.detail)),
    );
  const outdated = earlier.filter((row) => !stands(row)).map(({ id }) => id);
  if (outdated.length > 0) await tx.observation.deleteMany({ where: { id: { in: outdated } } });
  const rows = observations.map((observation) => ({ ...observation, kind: observation.detail.kind }));
  const json = JSON.stringify(rows, (_, value) => (typeof value === 'string' ? storable(value) : value));
  await tx.$executeRaw`
    INSERT INTO "Observation" (org, "taskId", project, "agentType", "user", "createdAt", kind, signature, family, detail, pending)
    SELECT ${org}, ${taskId}, ${project}, ${agentType}, ${user}, ${now}, kind, signature, family, detail, kind <> 'profile'
    FROM jsonb_to_recordset(${json}::jsonb) AS seen(kind text, signature text, family text, detail jsonb)
    ON CONFLICT DO NOTHING`;

  // Episodes now hold all that is kept of the excerpts, but for those of one that may still be open.
  const settled = task.endedAt ? actionCount : actionCount - LONGEST_EPISODE;
  await tx.$executeRaw`
    UPDATE "Action" SET excerpts = NULL WHERE org = ${org} AND "taskId" = ${taskId} AND position < ${settled} AND excerpts IS NOT NULL`;
  await tx.revalidation.createMany({ data: { org, taskId } });
}

/** An episode that is read again has lost its excerpts, so it replaces the first only by having found a cure. */
function improves(next: Detail, stored: Detail): boolean {
  if (next.kind !== 'failure' || stored.kind !== 'failure') return !isDeepStrictEqual(next, stored);
  return next.cure !== undefined && stored.cure === undefined;
}

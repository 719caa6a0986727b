import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import {
  activitySection,
  RECENT_TASKS,
  type RecentTask,
  SIGNIFICANT,
} from '../../domain/projects/activity.js';
import { withMarkedSection } from '../../domain/projects/readme.js';
import type { ProjectRecord } from '../../domain/projects/summary.js';
import { summaryKey } from '../../domain/vault/layout.js';
import type { Work } from '../store/write.js';
import { lockReadme, type ProjectRef, storeReadme } from './readme.js';

const IS_SIGNIFICANT = {
  status: 'done',
  outcome: { in: ['succeeded', 'failed'] },
  OR: [
    { summary: { not: null } },
    { attemptCount: { gte: SIGNIFICANT.attempts } },
    { actionCount: { gte: SIGNIFICANT.actions } },
  ],
} satisfies Prisma.TaskWhereInput;

function recentTasks(
  queries: Queries,
  { org, project }: ProjectRef,
): Promise<(RecentTask & { id: string })[]> {
  return queries.task.findMany({
    select: { id: true, title: true, summary: true, agentType: true, outcome: true, endedAt: true },
    where: { org, project, ...IS_SIGNIFICANT },
    orderBy: [{ endedAt: 'desc' }, { arrival: 'desc' }],
    take: RECENT_TASKS,
  });
}

/** Any task changes its project's figures. A significant one also goes in the README, which refreshes the summary. */
export async function noteInReadme(work: Work, { org, project, id }: Rows.Task): Promise<void> {
  const ref = { org, project };
  const readme = await lockReadme(work.tx, ref);
  if (!readme) return;
  if (!readme.summaryPending) await work.tx.readme.updateMany({ where: ref, data: { summaryPending: true } });
  const recent = await recentTasks(work.tx, ref);
  if (recent.some((task) => task.id === id))
    await storeReadme(work, ref, withMarkedSection(readme.text, activitySection(recent)));
}

/** Projects with significant tasks and no README. One whose README was deleted counts again from its next such task. */
export async function lackingReadme(queries: Queries, org: string): Promise<ProjectRef[]> {
  const described = await queries.readme.findMany({ select: { project: true }, where: { org } });
  const active = await queries.task.groupBy({
    by: ['project'],
    where: { org, project: { notIn: described.map(({ project }) => project) }, ...IS_SIGNIFICANT },
    _max: { endedAt: true },
  });
  const summaries = await queries.memory.findMany({
    select: { key: true, updatedAt: true },
    where: { org, scope: 'orchestrator', key: { in: active.map(({ project }) => summaryKey(project)) } },
  });
  return active.flatMap(({ project, _max: { endedAt } }) => {
    const retiredAt = summaries.find(({ key }) => key === summaryKey(project))?.updatedAt;
    return retiredAt && endedAt && retiredAt >= endedAt ? [] : [{ org, project }];
  });
}

/** A README of the marked section alone, which a scan or a person can still fill. */
export async function startReadme(work: Work, ref: ProjectRef): Promise<void> {
  if (await lockReadme(work.tx, ref)) return;
  await storeReadme(work, ref, withMarkedSection('', activitySection(await recentTasks(work.tx, ref))));
}

export async function projectRecord(queries: Queries, { org, project }: ProjectRef): Promise<ProjectRecord> {
  return {
    recent: await recentTasks(queries, { org, project }),
    agentTypes: await queries.$queryRaw`
      SELECT "agentType", count(*)::int AS tasks, count(*) FILTER (WHERE outcome = 'succeeded')::int AS succeeded
      FROM "Task" WHERE org = ${org} AND project = ${project} AND status = 'done' AND outcome IN ('succeeded', 'failed')
      GROUP BY 1 ORDER BY 1`,
  };
}

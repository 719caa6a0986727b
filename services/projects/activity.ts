import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import {
  activitySection,
  RECENT_TASKS,
  type RecentTask,
  SIGNIFICANT,
} from '../../domain/projects/activity.js';
import { withMarkedSection } from '../../domain/projects/readme.js';
import type { ProjectRecord } from '../../domain/projects/summary.js';
import type { Work } from '../write.js';
import { lockReadme, type ProjectRef, storeReadme } from './readme.js';

const WITH_VERDICT = {
  status: 'done',
  outcome: { in: ['succeeded', 'failed'] },
} satisfies Prisma.TaskWhereInput;

function recentTasks(
  queries: Queries,
  { org, project }: ProjectRef,
): Promise<(RecentTask & { id: string })[]> {
  return queries.task.findMany({
    select: { id: true, title: true, summary: true, agentType: true, outcome: true, endedAt: true },
    where: {
      ...{ org, project, ...WITH_VERDICT },
      OR: [
        { summary: { not: null } },
        { attemptCount: { gte: SIGNIFICANT.attempts } },
        { actionCount: { gte: SIGNIFICANT.actions } },
      ],
    },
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

export async function projectRecord(queries: Queries, { org, project }: ProjectRef): Promise<ProjectRecord> {
  return {
    recent: await recentTasks(queries, { org, project }),
    agentTypes: await queries.$queryRaw`
      SELECT "agentType", count(*)::int AS tasks, count(*) FILTER (WHERE outcome = 'succeeded')::int AS succeeded
      FROM "Task" WHERE org = ${org} AND project = ${project} AND status = 'done' AND outcome IN ('succeeded', 'failed')
      GROUP BY 1 ORDER BY 1`,
  };
}

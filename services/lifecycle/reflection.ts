// What a reflection has to do, and how it shares its time among projects.
import type { Page } from '../../domain/playbooks.js';
import { later, MINUTE } from '../../domain/time.js';
import { distilLessons } from '../learning/distil.js';
import type { Deps, StoreWith } from '../store/deps.js';

/** How long the next reflection waits for a project that has many questions for the model. */
const NEXT_RUN_WAITS = MINUTE;

/** The queues that may hold work. Each test is looser than its step's own, so a step that is passed over had nothing to do. */
export type Backlog = Record<
  'outcomes' | 'loggedErrors' | 'oldLessons' | 'synonyms' | 'feedback' | 'heldProposals',
  boolean
> & { projects: string[] };

export async function findBacklog(deps: Pick<Deps, 'db' | 'model'>, org: string): Promise<Backlog> {
  const [queues] = await deps.db.queries.$queryRaw<[Omit<Backlog, 'projects'>]>`
    SELECT EXISTS (SELECT FROM "Task" WHERE org = ${org} AND "outcomePending") AS outcomes,
      EXISTS (SELECT FROM "LogRecord" WHERE org = ${org} AND "reflectionPending") AS "loggedErrors",
      EXISTS (SELECT FROM "Memory" WHERE org = ${org} AND cost IS NULL AND kind = 'insight'
        AND "sourceType" IN ('reflection', 'model')) AS "oldLessons",
      EXISTS (SELECT FROM "Memory" WHERE org = ${org} AND "mergePending") AS synonyms,
      EXISTS (SELECT FROM "Cue" WHERE org = ${org}) AS feedback,
      EXISTS (SELECT FROM "Proposal" WHERE org = ${org} AND status = 'pending' AND "queuedAt" IS NULL) AS "heldProposals"`;
  return { ...queues, projects: await projectsWithNews(deps, org) };
}

/** The projects with tasks to read, or with work that an earlier run left. Those with the least to read come first. */
async function projectsWithNews({ db, model }: Pick<Deps, 'db' | 'model'>, org: string): Promise<string[]> {
  const rows = await db.queries.$queryRaw<{ project: string }[]>`
    SELECT project FROM (
      SELECT project FROM "Task" WHERE org = ${org} AND "reflectionPending"
      UNION ALL SELECT project FROM "Observation" WHERE org = ${org} AND pending
      UNION ALL SELECT project FROM "Observation" WHERE org = ${org} AND "distilPending" AND ${model !== undefined}
      UNION ALL SELECT t.project FROM "Revalidation" r JOIN "Task" t ON t.org = r.org AND t.id = r."taskId" WHERE r.org = ${org}
    ) AS news GROUP BY project ORDER BY count(*), project`;
  return rows.map(({ project }) => project);
}

/** Asks the model once. Where a queued run has waited long, the rest is left to it, since it has other projects' news. */
export async function distilInTurn(
  deps: StoreWith<'model'>,
  org: string,
  project: string | undefined,
  signal: AbortSignal,
): Promise<Page> {
  const { more, counts } = await distilLessons(deps, org, project, signal);
  const waiting = await deps.db.queries.run.count({
    where: {
      org,
      playbook: 'reflection',
      status: 'queued',
      createdAt: { lt: later(deps.now(), -NEXT_RUN_WAITS) },
    },
  });
  return { more: more && waiting === 0, counts };
}

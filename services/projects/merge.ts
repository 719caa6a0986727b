import { lock, type Queries } from '../../adapters/database/database.js';
import { notFound, Refusal } from '../../domain/errors.js';
import { activitySection } from '../../domain/projects/activity.js';
import type { ProjectMerge } from '../../domain/projects/project.js';
import { joinReadmes, withMarkedSection } from '../../domain/projects/readme.js';
import { projectScope } from '../../domain/scopes.js';
import { readmeSubject } from '../../domain/vault/layout.js';
import { authorOf } from '../memory/change.js';
import type { Author } from '../memory/revisions.js';
import type { Store } from '../store/deps.js';
import { currentProject } from '../store/project-aliases.js';
import { markChanged } from '../store/vault-changes.js';
import { type Caller, type Work, write } from '../store/write.js';
import { projectRecord } from './activity.js';
import { type Move, mergeMemories } from './merge-memories.js';
import { lockReadme, removeReadme, storeReadme } from './readme.js';

/** Moves everything of one project to another, for which its id stands from then on. Doing it twice changes nothing. */
export function mergeProject(
  deps: Store,
  caller: Caller,
  from: string,
  wanted: string,
): Promise<ProjectMerge> {
  const { org } = caller;
  return write(deps, caller, async (work) => {
    await lock(work.tx, 'project-aliases', org);
    const move = { org, from, into: await destinationOf(work.tx, { org, from, into: wanted }) };
    const by = authorOf(caller, `The project ${from} was merged into ${move.into}`);
    await addAlias(work.tx, move);
    const tasks = await moveTasks(work.tx, move);
    await movePins(work.tx, move);
    const memories = await mergeMemories(work, move, by);
    await mergeReadmes(work, move, by);
    return { from, into: move.into, tasks, ...memories };
  });
}

async function destinationOf(tx: Queries, { org, from, into }: Move): Promise<string> {
  if (from === into) throw new Refusal('INVALID', `into: ${from} cannot be merged into itself`);
  const [source, target] = [await currentProject(tx, org, from), await currentProject(tx, org, into)];
  if (source !== from && source !== target)
    throw new Refusal('INVALID', `${from} is already a part of ${source}. Merge that project instead.`);
  if (source === from && !(await isUsed(tx, org, from))) throw notFound('project', from);
  // A project may take back an id that it had, which mends a mistyped one.
  return target === from ? into : target;
}

/** Whether anything is stored under this very id. */
export async function isUsed(queries: Queries, org: string, project: string): Promise<boolean> {
  const found = await queries.$queryRaw<unknown[]>`
    SELECT 1 FROM "Task" WHERE org = ${org} AND project = ${project}
    UNION ALL SELECT 1 FROM "Readme" WHERE org = ${org} AND project = ${project}
    UNION ALL SELECT 1 FROM "Memory" WHERE org = ${org} AND (scope = ${projectScope(project)} OR project = ${project})
    UNION ALL SELECT 1 FROM "Proposal" WHERE org = ${org} AND project = ${project} LIMIT 1`;
  return found.length > 0;
}

async function addAlias(tx: Queries, { org, from, into }: Move): Promise<void> {
  await tx.projectAlias.deleteMany({ where: { org, alias: into } });
  await tx.projectAlias.updateMany({ where: { org, project: from }, data: { project: into } });
  await tx.projectAlias.createMany({ data: { org, alias: from, project: into }, skipDuplicates: true });
}

async function moveTasks(tx: Queries, { org, from, into }: Move): Promise<number> {
  const move = { where: { org, project: from }, data: { project: into } };
  const { count } = await tx.task.updateMany(move);
  await tx.experience.updateMany(move);
  await tx.proposal.updateMany(move);
  // Setting `terms` has its trigger count them for the new project.
  await tx.$executeRaw`UPDATE "TaskTerms" SET project = ${into}, terms = terms WHERE org = ${org} AND project = ${from}`;
  const observed = await tx.observation.updateMany(move);
  // A failure that each project met once has now recurred, so the next reflection weighs them all again.
  const where = { org, project: into, kind: { not: 'profile' } } as const;
  if (observed.count > 0) await tx.observation.updateMany({ where, data: { pending: true } });
  return count;
}

/** The rest of a hot index is curated again. */
async function movePins(tx: Queries, { org, from, into }: Move): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "HotEntry" (org, project, "memoryId", rank, why, "pinnedBy")
    SELECT org, ${into}, "memoryId", rank, why, "pinnedBy" FROM "HotEntry"
    WHERE org = ${org} AND project = ${from} AND "pinnedBy" IS NOT NULL
    ON CONFLICT (org, project, "memoryId") DO UPDATE SET "pinnedBy" = excluded."pinnedBy"`;
  await tx.hotEntry.deleteMany({ where: { org, project: from } });
  await tx.hotIndex.deleteMany({ where: { org, project: from } });
  await tx.hotIndex.updateMany({ where: { org, project: into }, data: { pending: true } });
}

async function mergeReadmes(work: Work, { org, from, into }: Move, by: Author): Promise<void> {
  const [source, target] = [
    { org, project: from },
    { org, project: into },
  ];
  const [moving, staying] = [await lockReadme(work.tx, source), await lockReadme(work.tx, target)];
  if (!moving && !staying) return;
  const { recent } = await projectRecord(work.tx, target);
  const text = joinReadmes(staying?.text ?? '', moving?.text ?? '');
  const activity = recent.length > 0 ? activitySection(recent) : undefined;
  await storeReadme(work, target, withMarkedSection(text, activity), moving?.byPerson || undefined);
  await removeReadme(work, source, by);
  await markChanged(work.tx, org, [readmeSubject(from)]);
}

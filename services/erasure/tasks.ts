import type { Prisma, Rows } from '../../adapters/database/database.js';
import type { Erased } from '../../domain/contract/access.js';
import { activitySection } from '../../domain/projects/activity.js';
import { markedSection, withMarkedSection } from '../../domain/projects/readme.js';
import { unique } from '../../domain/tally.js';
import { summaryKey } from '../../domain/vault/layout.js';
import { workflowId } from '../../domain/workflow-contract.js';
import { authorOf, lockMemory } from '../memory/change.js';
import { updateStanding } from '../memory/evidence.js';
import { isLive } from '../memory/read.js';
import type { Author } from '../memory/revisions.js';
import { requestScrub } from '../memory/scrub.js';
import { queueRun } from '../playbooks/runs.js';
import { projectRecord } from '../projects/activity.js';
import { lockReadme, type ProjectRef, storeReadme } from '../projects/readme.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { recountAll } from '../store/tallies.js';
import { lockTask } from '../store/task-rows.js';
import { markChanged } from '../store/vault-changes.js';
import { type Caller, type Work, write } from '../store/write.js';
import { markErased } from '../tasks/erased.js';
import { discard, purge, withdrawEvidence } from './traces.js';

export async function eraseTask(
  deps: StoreWith<'temporal' | 'installation'>,
  caller: Caller,
  id: string,
): Promise<Erased> {
  const { org } = caller;
  const memories = await write(deps, caller, async (work) =>
    eraseTasks(work, org, [await lockTask(work.tx, { org, id })], authorOf(caller, 'Its task was erased')),
  );
  await endWorkflows(deps, org, [id]);
  return { tasks: 1, memories, tokens: 0 };
}

/** With Temporal away, each ends by itself when it next wakes and finds no task. */
export async function endWorkflows(
  { temporal, installation }: Pick<Deps, 'temporal' | 'installation'>,
  org: string,
  ids: string[],
): Promise<void> {
  await Promise.allSettled(
    ids.map((id) => temporal.terminate(workflowId(installation, org, 'task', id), 'The task was erased.')),
  );
}

/** Takes locked tasks out of every table. Gives the number of memories that went with them. */
export async function eraseTasks(work: Work, org: string, tasks: Rows.Task[], by: Author): Promise<number> {
  const { tx } = work;
  const ids = tasks.map(({ id }) => id);
  const where = { org, taskId: { in: ids } };
  const memories = await eraseLessons(work, org, ids, by);

  // Log analysis raises a finding again if the other tasks still show it.
  const findings = await tx.logFinding.findMany({ where: { org, taskIds: { hasSome: ids } } });
  for (const memory of await tx.memory.findMany({
    where: { id: { in: findings.map((each) => each.memoryId) } },
  }))
    await removeGenerated(work, memory, by);

  // A subagent's transcript is imported under its own id.
  const conversations = await tx.conversation.findMany({ where, select: { aliases: true } });
  const forkIds = tasks.flatMap((task) => task.forkIds);
  await markErased(work, org, [...ids, ...forkIds, ...conversations.flatMap(({ aliases }) => aliases)]);

  await withdrawEvidence(work, org, { taskId: { in: ids } });
  await tx.experience.deleteMany({ where });
  await tx.observation.deleteMany({ where });
  await tx.revalidation.deleteMany({ where });
  await tx.delivery.deleteMany({ where });
  await tx.cue.deleteMany({ where });
  await tx.conversation.deleteMany({ where });
  await tx.logRecord.deleteMany({ where });
  await tx.notice.deleteMany({ where: { org, about: 'task', subjectId: { in: ids } } });
  await tx.outbox.deleteMany({ where: { org, topic: 'task', subjectId: { in: ids } } });
  await tx.task.deleteMany({ where: { org, id: { in: ids } } }); // With its actions, journal and search terms.
  await dropReferences(work, org, ids);
  await requestScrub(tx);
  for (const project of unique(tasks.map((task) => task.project)))
    await rewriteProjectTexts(work, { org, project }, by);
  await recountAll(tx, org);
  return memories;
}

/** Memories lose what the tasks said for and against them. One that then rests on nothing is erased, unless it is a rule. */
async function eraseLessons(work: Work, org: string, ids: string[], by: Author): Promise<number> {
  const { tx } = work;
  const experiences = await tx.experience.findMany({
    select: { id: true },
    where: { org, taskId: { in: ids } },
  });
  const theirs: Prisma.SourceWhereInput = {
    OR: [
      { type: 'task', ref: { in: ids } },
      { type: 'experience', ref: { in: experiences.map(({ id }) => id) } },
    ],
  };
  const touched = await tx.memory.findMany({
    where: { org, OR: [{ sources: { some: theirs } }, { results: { some: { taskId: { in: ids } } } }] },
    orderBy: { scope: 'asc' },
  });
  let erased = 0;
  for (const found of touched) {
    const memory = await lockMemory(work, found, by);
    const { id: memoryId, kind, erasedAt } = memory;
    const lost = await tx.source.findMany({ where: { memoryId, ...theirs } });
    // A user who spoke in one of the tasks is no second source.
    const withThem = { type: 'user' as const, createdAt: { in: lost.map(({ createdAt }) => createdAt) } };
    const left = await tx.source.count({
      where: { memoryId, NOT: [theirs, withThem, { type: 'playbook' }] },
    });
    const baseless = lost.length > 0 && left === 0 && kind !== 'rule' && !erasedAt;
    if (baseless) await purge(work, memory, by);
    await tx.source.deleteMany({ where: { memoryId, OR: [theirs, withThem] } });
    await tx.memoryResult.deleteMany({ where: { memoryId, taskId: { in: ids } } });
    if (baseless) erased += 1;
    else if (isLive(memory) && kind !== 'rule') await updateStanding(work, memory, by.actor);
  }
  await markChanged(
    tx,
    org,
    touched.map(({ id }) => id),
  );
  return erased;
}

async function dropReferences({ tx }: Work, org: string, ids: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Memory" SET citations = (
      SELECT coalesce(jsonb_agg(c), '[]') FROM jsonb_array_elements(citations) c
      WHERE NOT (c ->> 'type' = 'task' AND c ->> 'ref' = ANY(${ids}::text[])))
    WHERE org = ${org} AND EXISTS (
      SELECT 1 FROM jsonb_array_elements(citations) c WHERE c ->> 'type' = 'task' AND c ->> 'ref' = ANY(${ids}::text[]))`;
  await tx.$executeRaw`
    UPDATE "Memory" SET signature = NULL WHERE org = ${org} AND signature = ANY(${ids.map((id) => `journal:${id}`)}::text[])`;
  await tx.$executeRaw`
    UPDATE "Proposal" SET source = 'self-improver:' || id
    WHERE org = ${org} AND source = ANY(${ids.map((id) => `self-improver:${id}`)}::text[])`;
  await tx.$executeRaw`
    UPDATE "Tombstone" SET "sourceIds" = ARRAY(SELECT unnest("sourceIds") EXCEPT SELECT unnest(${ids}::text[]))
    WHERE org = ${org} AND "sourceIds" && ${ids}::text[]`;
}

/** A README's recent work quotes tasks, and so does every revision of the orchestrator's summary. */
async function rewriteProjectTexts(work: Work, ref: ProjectRef, by: Author): Promise<void> {
  const { tx } = work;
  const { org, project } = ref;
  const readme = await lockReadme(tx, ref);
  const summaries = await tx.memory.findMany({
    where: { org, scope: 'orchestrator', key: summaryKey(project) },
  });
  for (const summary of summaries) await removeGenerated(work, summary, by);
  if (!readme) return;
  if (markedSection(readme.text)) {
    const { recent } = await projectRecord(tx, ref);
    await storeReadme(work, ref, withMarkedSection(readme.text, activitySection(recent)));
  }
  await tx.readme.updateMany({ where: ref, data: { summaryPending: true } });
  await queueRun(work, org, 'project-summaries');
}

/** Removes a memory that a playbook will write again, unless a person has forgotten it. */
function removeGenerated(work: Work, memory: Rows.Memory, by: Author): Promise<void> {
  return memory.status === 'forgotten' ? purge(work, memory, by) : discard(work, memory, by);
}

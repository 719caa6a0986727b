import type { Queries, Rows } from '../../adapters/database/database.js';
import { journalLesson } from '../../domain/learning/journal-lesson.js';
import type { Counts, Page } from '../../domain/playbooks.js';
import { projectScope } from '../../domain/scopes.js';
import { sum } from '../../domain/tally.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { creditMemories } from '../learning/credit.js';
import { remember, sourcesOf } from '../learning/learn.js';
import { addExperience } from '../memory/experiences.js';
import { noteInReadme } from '../projects/activity.js';
import { cueFinishedTask } from '../rules/cues.js';
import { inSlices } from '../store/bulk.js';
import type { Store, StoreWith } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { journalOf, lockIfThere, stateOf } from '../store/task-rows.js';
import { transact, type Work } from '../store/write.js';

const PAGE = 100;
/** How many of a project's best-known lessons an imported journal is checked against for echoes. */
const KNOWN_LESSONS = 50;

/** Records a task's result, credits the memories that it used, and saves the lesson of its journal. Doing it twice credits nothing twice. */
export async function settleTask(deps: Store, ref: Ref): Promise<Counts> {
  const guard = await guardItems(deps, { org: ref.org, kind: 'outcome' });
  const lessons = await guard.one(ref.id, () => transact(deps, (work) => settleIfThere(work, ref)));
  return lessons === undefined ? { 'set aside': 1 } : { journalLessons: lessons };
}

/** Settles a page of the tasks that wait for it, with no workflow for each. */
export async function settleTasks(deps: StoreWith<'rightOfWay'>, org: string): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'outcome' });
  const due = await deps.db.queries.task.findMany({
    select: { org: true, id: true },
    where: { org, outcomePending: true, id: { notIn: guard.skipped } },
    orderBy: { arrival: 'asc' },
    take: PAGE,
  });
  const lessons = await guard.all(due, {
    nameOf: ({ id }) => id,
    process: (refs) => inSlices(deps, refs, settleIfThere),
  });
  return { more: due.length === PAGE, counts: { outcomes: lessons.length, journalLessons: sum(lessons) } };
}

async function settleIfThere(work: Work, ref: Ref): Promise<number> {
  const task = await lockIfThere(work.tx, ref);
  if (!task?.outcomePending) return 0;
  const { org, id, project, status, attemptCount, actionCount } = task;
  const { outcome } = stateOf(task);
  await work.tx.task.updateMany({ where: { org, id }, data: { outcomePending: false } });
  await addExperience(work, {
    org,
    project,
    kind: 'task-result',
    actor: 'playbook:task-outcome',
    taskId: id,
    summary: `The task is ${status}${outcome ? `: ${outcome}` : ''}.`,
    evidence: { attemptCount, actionCount },
  });
  await cueFinishedTask(work, task);
  await noteInReadme(work, task);
  await creditMemories(work, task);
  if (attemptCount === 0) return 0;

  const attempts = await journalOf(work.tx, task);
  const text = journalLesson({ ...task, outcome, attempts }, await toldTo(work.tx, task));
  if (!text) return 0;
  const lesson = {
    org,
    scope: projectScope(project),
    text,
    signature: `journal:${id}`,
    sources: sourcesOf([id]),
  };
  const { result } = await remember(work, 'journal', lesson);
  return result === 'created' || result === 'contested' ? 1 : 0;
}

/** What the task was told. An imported task has no delivery records, so it may have been told any known lesson. */
async function toldTo(tx: Queries, { org, id, project, imported }: Rows.Task): Promise<string[]> {
  const select = { text: true };
  const delivered = await tx.memory.findMany({
    select,
    where: { org, deliveries: { some: { org, taskId: id } } },
  });
  const known = imported
    ? await tx.memory.findMany({
        select,
        where: { org, scope: projectScope(project), sourceType: { not: 'journal' } },
        orderBy: { taskCount: 'desc' },
        take: KNOWN_LESSONS,
      })
    : [];
  return [...delivered, ...known].map(({ text }) => text);
}

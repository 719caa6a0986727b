import type { Queries, Rows } from '../../adapters/database/database.js';
import { journalLesson } from '../../domain/learning/journal-lesson.js';
import type { Counts, Page } from '../../domain/playbooks.js';
import { projectScope } from '../../domain/scopes.js';
import { sum } from '../../domain/tally.js';
import { type Ending, type Ref, ShownFailure } from '../../domain/workflow-contract.js';
import { creditMemories } from '../learning/credit.js';
import { remember, sourcesOf } from '../learning/learn.js';
import { addExperience } from '../memory/revisions.js';
import { noteInReadme } from '../projects/activity.js';
import { cueFinishedTask } from '../rules/cues.js';
import { inShortTransactions } from '../store/bulk.js';
import type { Store, StoreWith } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { journalOf, lockIfThere, stateOf } from '../store/task-rows.js';
import { transact, type Work } from '../store/write.js';

const PAGE = 100;
/** How many of a project's best-known lessons an imported journal is checked against for echoes. */
const KNOWN_LESSONS = 50;

type Step = (work: Work, task: Rows.Task) => Promise<number> | Promise<void>;

/**
 * One step of `taskOutcome`, in a transaction of its own. It gives a count of what it saved. It does nothing if the outcome
 * was recorded meanwhile, or if the task has ended again, since the steps then begin anew.
 */
const outcomeStep =
  (step: Step) =>
  async (deps: Store, { org, id, endedAt }: Ending): Promise<number> => {
    const guard = await guardItems(deps, { org, kind: 'outcome' });
    const count = await guard.one(id, () =>
      transact(deps, async (work) => {
        const task = await lockIfThere(work.tx, { org, id });
        const due = task?.outcomePending && (!endedAt || endedAt === task.endedAt?.toISOString());
        return (due && (await step(work, task))) || 0;
      }),
    );
    if (count !== undefined) return count;
    throw new ShownFailure('The outcome was set aside. `lessonloop health` says why.', { retryable: false });
  };

export const creditUsedMemories = outcomeStep(creditMemories);
export const saveJournalLesson = outcomeStep(saveLesson);
export const addToReadme = outcomeStep(noteInReadme);
export const passToSelfImprover = outcomeStep(cueFinishedTask);
export const recordTaskResult = outcomeStep(recordResult);

/** All the steps at once. */
async function settle(work: Work, task: Rows.Task): Promise<number> {
  await creditMemories(work, task);
  const lessons = await saveLesson(work, task);
  await noteInReadme(work, task);
  await cueFinishedTask(work, task);
  await recordResult(work, task);
  return lessons;
}

export async function settleTask(deps: Store, ref: Ref): Promise<Counts> {
  return { journalLessons: await outcomeStep(settle)(deps, ref) };
}

/** Settles a page of the tasks that wait for it, with no workflow for each. */
export async function settleTasks(deps: StoreWith<'priority'>, org: string): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'outcome' });
  const due = await deps.db.queries.task.findMany({
    select: { org: true, id: true },
    where: { org, outcomePending: true, id: { notIn: guard.skipped } },
    orderBy: { arrival: 'asc' },
    take: PAGE,
  });
  const lessons = await guard.all(due, {
    nameOf: ({ id }) => id,
    process: (refs) =>
      inShortTransactions(deps, refs, async (work, ref) => {
        const task = await lockIfThere(work.tx, ref);
        return task?.outcomePending ? settle(work, task) : 0;
      }),
  });
  return { more: due.length === PAGE, counts: { outcomes: lessons.length, journalLessons: sum(lessons) } };
}

async function recordResult(work: Work, task: Rows.Task): Promise<void> {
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
}

async function saveLesson(work: Work, task: Rows.Task): Promise<number> {
  if (task.attemptCount === 0) return 0;
  const { org, id, project } = task;
  const { outcome } = stateOf(task);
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

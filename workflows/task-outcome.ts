import { CancellationScope, ChildWorkflowFailure, executeChild, workflowInfo } from '@temporalio/workflow';
import type { Counts } from '../domain/playbooks.js';
import type { TaskProgress } from '../domain/tasks/progress.js';
import { plural } from '../domain/text/clip.js';
import { attributePairs, linkTo, type OutcomeInput, type TaskInput } from '../domain/workflow-contract.js';
import { quick } from './proxies.js';
import { note, show } from './show.js';

/**
 * What can be learned from one task as soon as it ends. What takes several tasks is reflection's work.
 * Each step is safe to repeat, and the outcome stays pending until the last.
 */
export async function taskOutcome({ page, ...task }: OutcomeInput): Promise<Counts> {
  show({ status: 'running' }, 'Learning from the task.', page);
  await quick('Credit the memories that the task used').creditMemories(task);
  const journalLessons = await quick("Save the lesson of the task's journal").saveJournalLesson(task);
  await quick("Add the task to its project's README").addToReadme(task);
  await quick('Pass on what may become a rule').passToSelfImprover(task);
  await quick("Record the task's result").recordTaskResult(task);

  const counts = { journalLessons };
  show({ status: 'succeeded', counts }, `The result is recorded, and ${lessonsSaved(counts)}.`, page);
  return counts;
}

/** Runs `taskOutcome` as a child of the task's lifecycle, and says in the timeline how the task ended. */
export async function learnFromOutcome({ org, id, page }: TaskInput, task: TaskProgress): Promise<void> {
  const { project, agentType, endedAt, status, outcome } = task;
  const ending = outcome && outcome !== 'unknown' ? `The task ${outcome}` : `The task is ${status}`;
  if (!task.outcomePending) return note(ending);
  try {
    const counts = await CancellationScope.nonCancellable(() =>
      executeChild(taskOutcome, {
        args: [{ org, id, endedAt, page }],
        workflowId: workflowInfo().workflowId.replace(/^task:/, 'outcome:'),
        staticSummary: 'Learn from the task',
        staticDetails: page && linkTo(page),
        typedSearchAttributes: attributePairs({ org, project, agentType, status: 'running' }),
      }),
    );
    await note(`${ending}; ${lessonsSaved(counts)}`);
  } catch (failure) {
    if (!(failure instanceof ChildWorkflowFailure)) throw failure;
    await note(`${ending}; learning from it is left for later`);
  }
}

const lessonsSaved = ({ journalLessons = 0 }: Counts): string => `${plural(journalLessons, 'lesson')} saved`;

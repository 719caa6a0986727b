import {
  CancellationScope,
  condition,
  continueAsNew,
  isCancellation,
  workflowInfo,
} from '@temporalio/workflow';
import type { TaskProgress } from '../domain/tasks/progress.js';
import type { TaskInput } from '../domain/workflow-contract.js';
import { quick } from './proxies.js';
import { followTask, type TaskNews } from './task-news.js';
import { learnFromOutcome } from './task-outcome.js';
import { waitForPerson } from './wait-for-person.js';

/**
 * Follows one task from its start to what is learned from it. The agent never waits for this: Postgres
 * holds the task, and signals say that it has changed. What the workflow owns is time.
 */
export async function taskLifecycle(input: TaskInput): Promise<TaskProgress> {
  const news = followTask(input);
  let learnedFrom: TaskProgress | undefined;
  try {
    while (!workflowInfo().continueAsNewSuggested || !news.isHandled()) {
      const task = await news.load();
      if (task.status === 'running') await waitForAgent(input, task, news);
      else if (task.status === 'needs-human') await waitForGuidance(input, task, news);
      else {
        // Done, cancelled or abandoned: there is something to learn from each. A late signal may bring no new ending.
        if (task.outcomePending || task.endedAt !== learnedFrom?.endedAt) await learnFromOutcome(input, task);
        learnedFrom = task;
        if (!news.arrived() && news.isHandled()) return { ...task, outcomePending: false };
      }
    }
  } catch (failure) {
    if (isCancellation(failure)) await CancellationScope.nonCancellable(() => cancelTask(input, news));
    throw failure;
  }
  return continueAsNew<typeof taskLifecycle>({ ...input, milestonesShown: news.milestonesShown() });
}

/** One timer lasts through all attempts. If the agent was active meanwhile, the task stays and a new one is set. */
async function waitForAgent(
  { org, id, idleMs }: TaskInput,
  task: TaskProgress,
  news: TaskNews,
): Promise<void> {
  const woken = (): boolean => news.arrived() || workflowInfo().continueAsNewSuggested;
  if (await condition(woken, Math.max(1, idleMs - task.quietMs), { summary: 'The agent is at work' })) return;
  await quick('End the task if its agent has gone quiet').abandonIfQuiet({ org, id }, 'running', idleMs);
}

async function waitForGuidance(
  { org, id, patience }: TaskInput,
  task: TaskProgress,
  news: TaskNews,
): Promise<void> {
  const ref = { org, id };
  const answered = await waitForPerson({
    ...patience,
    summary: 'Waiting for a person to guide the agent',
    about: ['task', ref],
    waitedMs: task.quietMs,
    answered: news.arrived,
  });
  if (answered) return;
  await quick('No one came: abandon the task').abandonIfQuiet(ref, 'needs-human', patience.giveUpAfterMs);
}

async function cancelTask(input: TaskInput, news: TaskNews): Promise<void> {
  await quick('An operator cancelled the run: cancel the task').stopTask({ org: input.org, id: input.id });
  await learnFromOutcome(input, await news.load());
}

import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { TaskProgress } from '../activities/tasks.js';
import type { TaskInput } from '../domain/workflow-contract.js';
import { changedSignal, guidanceSignal } from './messages.js';
import { quick } from './proxies.js';
import { show } from './show.js';
import { learnFromOutcome } from './task-outcome.js';
import { waitForPerson } from './wait-for-person.js';

const { loadTask, abandonIfQuiet, remind } = quick;

/**
 * Follows one task from its start to what is learned from it. The agent never waits for this: Postgres
 * holds the task, and signals only say to look again. What the workflow owns is time.
 */
export async function taskLifecycle(input: TaskInput): Promise<TaskProgress> {
  const { idleMs, patience, ...ref } = input;
  let news = false;
  const hear = (): void => {
    news = true;
  };
  setHandler(changedSignal, hear);
  setHandler(guidanceSignal, hear);

  while (!workflowInfo().continueAsNewSuggested) {
    news = false;
    const task = await loadTask(ref);
    show(task, describe(task));

    if (task.status === 'running') {
      const active = await condition(() => news, Math.max(1, idleMs - task.quietMs), {
        summary: 'Idle timeout',
      });
      if (!active) await abandonIfQuiet(ref, task.status, idleMs);
    } else if (task.status === 'needs-human') {
      const wait = { answered: () => news, remind: () => remind('task', ref), waitedMs: task.quietMs };
      const guided = await waitForPerson({ ...patience, ...wait });
      if (!guided) await abandonIfQuiet(ref, task.status, patience.giveUpAfterMs);
    } else {
      // Done, cancelled or abandoned: there is something to learn from each.
      if (task.outcomePending) await learnFromOutcome(ref, task);
      if (!news) return { ...task, outcomePending: false };
    }
  }
  return continueAsNew<typeof taskLifecycle>(input);
}

function describe({ status, outcome, attemptCount, maxAttempts }: TaskProgress): string {
  const attempts = `Attempts: ${attemptCount}${maxAttempts === null ? '' : ` of ${maxAttempts}`}.`;
  if (status === 'needs-human')
    return `**Waiting for a person**, who answers with \`lessonloop task guide\`. ${attempts}`;
  return `The task is **${status}**${outcome ? `: ${outcome}` : ''}. ${attempts}`;
}

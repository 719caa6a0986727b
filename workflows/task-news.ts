import { allHandlersFinished, setHandler, uuid4 } from '@temporalio/workflow';
import type { Milestone, TaskProgress, TaskSignal } from '../domain/tasks/progress.js';
import type { TaskInput } from '../domain/workflow-contract.js';
import { attemptSignal, changedSignal, guidanceSignal } from './messages.js';
import { quick } from './proxies.js';
import { note, show } from './show.js';

/** What a task's run hears of its task. Each attempt and each piece of guidance gets a line in the timeline. */
export interface TaskNews {
  /** Stores any guidance that an operator has typed, then reads the task and shows where it stands. */
  load(): Promise<TaskProgress>;
  /** Whether the task may have changed since it was loaded. */
  arrived(): boolean;
  /** Whether all that was heard has been stored and shown. */
  isHandled(): boolean;
  milestonesShown(): number;
}

export function followTask({ org, id, page, milestonesShown: shown = 0 }: TaskInput): TaskNews {
  const typed: unknown[] = [];
  /** The signals since the last load. One that says only what is known, as most attempts do, leaves the run waiting. */
  let heard: Partial<TaskSignal>[] = [];
  let task: TaskProgress | undefined;
  /** Signals and loads both bring lines. Each waits for those before it, so the timeline has them in order. */
  let linesWritten = Promise.resolve();

  async function hear(payload: unknown): Promise<void> {
    const signal: Partial<TaskSignal> = Object(payload);
    heard.push(signal);
    if (task) await display(task, milestonesIn(signal));
  }
  setHandler(changedSignal, hear);
  setHandler(attemptSignal, hear);
  setHandler(guidanceSignal, (payload) => {
    heard.push({});
    if (!('guidanceId' in Object(payload))) typed.push(payload);
  });

  function display(loaded: TaskProgress, milestones: Milestone[]): Promise<void> {
    const attemptCount = Math.max(loaded.attemptCount, ...milestones.map((one) => one.attemptCount));
    task = { ...loaded, attemptCount };
    show(task, describe(task), page);
    for (const { number, line } of milestones) {
      if (number <= shown) continue;
      shown = number;
      linesWritten = linesWritten.then(() => note(line));
    }
    return linesWritten;
  }

  async function storeTypedGuidance(): Promise<void> {
    while (typed.length > 0) {
      // A local activity's arguments stay out of history, so the words are there only in the signal itself.
      const refusal = await quick("Store an operator's guidance").guideTask(
        { org, id },
        uuid4(),
        typed.shift(),
      );
      if (refusal) await note(`The guidance was ignored: ${refusal}`);
    }
  }

  return {
    async load() {
      heard = [];
      await storeTypedGuidance();
      const { milestones, ...loaded } = await quick('Read the task').loadTask({ org, id });
      // A signal that came during the read may be newer than what was read.
      await display(loaded, [...milestones, ...heard.flatMap(milestonesIn)]);
      return loaded;
    },
    arrived: () => heard.some(({ status, endedAt }) => status !== task?.status || endedAt !== task?.endedAt),
    isHandled: () => typed.length === 0 && allHandlersFinished(),
    milestonesShown: () => shown,
  };
}

/** An operator can send any payload, so milestones of another shape count as none. */
function milestonesIn({ milestones }: Partial<TaskSignal>): Milestone[] {
  const isMilestone = (one?: Milestone): boolean =>
    typeof one?.line === 'string' && [one.number, one.attemptCount].every(Number.isInteger);
  return Array.isArray(milestones) && milestones.every(isMilestone) ? milestones : [];
}

const HOW_TO_GUIDE = `Answer in the dashboard or with \`lessonloop task guide\`, which keep your words out of Temporal.

You can also send the signal \`guidance\` with \`{"text": "…", "author": "NAME"}\`. The agent gets those words with \
secrets redacted, but **Temporal keeps them as typed** until this run's history expires, even if the task is erased.`;

function describe({ status, outcome, attemptCount, maxAttempts }: TaskProgress): string {
  const attempts = `Attempts: ${attemptCount}${maxAttempts === null ? '' : ` of ${maxAttempts}`}.`;
  const toCancel = 'Cancelling this run cancels the task.';
  if (status === 'needs-human') return `**Waiting for a person.** ${attempts} ${toCancel}\n\n${HOW_TO_GUIDE}`;
  if (status === 'running') return `The task is **running**. ${attempts} ${toCancel}`;
  return `The task is **${status}**${outcome ? `: ${outcome}` : ''}. ${attempts}`;
}

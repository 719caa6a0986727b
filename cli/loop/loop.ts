import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newId } from '../../adapters/crypto.js';
import { type Client, LessonloopError } from '../../clients/typescript/index.js';
import { resultOf } from '../../domain/loop/entry.js';
import { journalAddition } from '../../domain/loop/journal-file.js';
import { type Attempt, renderJournal } from '../../domain/tasks/journal.js';
import type { Task } from '../../domain/tasks/task.js';
import { isOpen, needsPerson } from '../../domain/tasks/transition.js';
import { SECOND } from '../../domain/time.js';
import { journalPending, type Loop, type Plan, recordCheck, runCheck, runCycle } from './cycle.js';
import type { Progress, Workspace } from './progress.js';
import { openSnapshots } from './snapshots.js';

const JOURNAL_FILE = join('.claude', 'loop-journal.md');

/** A refusal spends no attempt, so this many in a row is what shows that the agent has no new idea. */
const MOST_REFUSALS = 3;
const GUIDANCE_POLL = SECOND;

export interface LoopEnd {
  passed: boolean;
  /** Absent where the check passed before there was anything to do. */
  task?: Task;
  attempts: Attempt[];
}

interface Choices {
  /** Start a new task, even if this goal has one to resume. */
  fresh: boolean;
  /** Called as the loop starts to wait for guidance. Without it, the loop ends there. */
  onWait?: (task: Task) => void;
}

/** Works towards the goal until the check passes or a person is needed. Run again, it goes on where it stopped. */
export async function runLoop(
  client: Client,
  workspace: Workspace,
  plan: Plan,
  choices: Choices,
): Promise<LoopEnd> {
  const loop = await begin(client, workspace, plan, choices);
  if (!loop) return { passed: true, attempts: [] };

  let refusals: string[] = [];
  for (;;) {
    const { task, attempts } = await copyJournal(loop);
    const { id } = task;
    if (hasEnded(task)) {
      workspace.close();
      return { passed: loop.latest.exitCode === 0, task, attempts };
    }
    if (loop.latest.exitCode === 0) {
      const summary = attempts.findLast(({ passed }) => passed)?.tried;
      await client.completeTask({ id, outcome: 'succeeded', summary });
    } else if (needsPerson(task)) {
      // No one can guide an abandoned task.
      if (task.status === 'abandoned') await client.completeTask({ id, outcome: 'failed' });
      else if (choices.onWait) await waitForGuidance(loop, task, choices.onWait);
      else return { passed: false, task, attempts };
      refusals = [];
    } else if (refusals.length === MOST_REFUSALS) {
      await giveUp(loop, task, `no new idea: ${MOST_REFUSALS} changes in a row were repeats`);
    } else {
      plan.say(`\nAttempt ${task.attemptCount + 1} of ${task.maxAttempts}`);
      const end = await runCycle(loop, task, refusals);
      refusals = end.type === 'refused' ? [...refusals, end.why] : [];
      if (end.type === 'refused') plan.say(`Refused: ${end.why}`);
      if (end.type === 'stuck') await giveUp(loop, task, end.why);
    }
  }
}

/** An abandoned task has only been quiet, and still takes attempts. */
const hasEnded = ({ status }: Task): boolean => !isOpen(status) && status !== 'abandoned';

/** Resumes the goal's task or starts one. Undefined where there is nothing to do. */
async function begin(
  client: Client,
  workspace: Workspace,
  plan: Plan,
  { fresh }: Choices,
): Promise<Loop | undefined> {
  const saved = workspace.read();
  let task = saved && (await resumable(client, saved, fresh));
  if (!task) workspace.clear();

  const latest = await runCheck(plan);
  if (!task && latest.exitCode === 0) return undefined;
  plan.say(`${task ? `Resuming ${task.id}` : 'At the start'}, ${resultOf(latest)}`);
  const snapshots = openSnapshots(plan.folder, workspace.snapshotStore, join(plan.folder, JOURNAL_FILE));
  const start = (): Progress => ({ taskId: newId('task'), failed: [{ number: 0, tree: snapshots.take() }] });
  const progress = (task && saved) || start();
  workspace.save(progress);

  const { goal: title, project, agentType, steps, maxAttempts } = plan;
  task ??= (await client.startTask({ id: progress.taskId, title, project, agentType, steps, maxAttempts }))
    .task;
  const loop = { ...plan, client, workspace, snapshots, progress, latest, lessons: [] };
  await recordCheck(loop);
  await journalPending(loop, task);
  return loop;
}

async function resumable(
  client: Client,
  { taskId: id }: Progress,
  fresh: boolean,
): Promise<Task | undefined> {
  try {
    const { task } = await client.getTask({ id });
    if (hasEnded(task) || (task.status === 'abandoned' && needsPerson(task))) return undefined;
    if (!fresh) return task;
    await client.cancelTask({ id, reason: 'The loop was started afresh.' });
  } catch (error) {
    if (!(error instanceof LessonloopError && error.code === 'NOT_FOUND')) throw error;
  }
  return undefined;
}

/** Reads the task, and appends to the journal file whatever it lacks, guidance included. */
async function copyJournal({ client, progress, folder }: Loop): Promise<{ task: Task; attempts: Attempt[] }> {
  const { task, attempts, guidance } = await client.getTask({ id: progress.taskId });
  const path = join(folder, JOURNAL_FILE);
  const file = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const addition = journalAddition(file, task.id, renderJournal(task.title, attempts, guidance));
  if (addition) {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, addition);
  }
  return { task, attempts };
}

async function giveUp({ client }: Loop, { id, status }: Task, reason: string): Promise<void> {
  if (status === 'abandoned') await client.completeTask({ id, outcome: 'failed', summary: reason });
  else await client.reportStuck({ id, reason });
}

async function waitForGuidance(loop: Loop, task: Task, onWait: (task: Task) => void): Promise<void> {
  onWait(task);
  let { status } = task;
  while (status === 'needs-human') {
    await sleep(GUIDANCE_POLL);
    status = (await loop.client.getTask({ id: task.id })).task.status;
  }
  // The person may have changed the files too.
  if (status === 'running') loop.latest = await runCheck(loop);
}

import type { Client } from '../../clients/typescript/index.js';
import { CLIPS } from '../../domain/limits.js';
import {
  type CheckRun,
  entryFor,
  type Reply,
  readReply,
  resultOf,
  triedIn,
} from '../../domain/loop/entry.js';
import { cyclePrompt } from '../../domain/loop/prompt.js';
import type { Memory } from '../../domain/memory/memory.js';
import type { Task } from '../../domain/tasks/task.js';
import { clip, clipMiddle, oneLine } from '../../domain/text/clip.js';
import { formatDuration } from '../../domain/time.js';
import { instructionsOf } from '../checkout/instructions.js';
import type { Progress, Workspace } from './progress.js';
import { runShell } from './shell.js';
import type { Diff, Snapshots } from './snapshots.js';

export interface Plan {
  goal: string;
  agent: string;
  check: string;
  folder: string;
  project: string;
  agentType: string;
  steps?: string[];
  maxAttempts?: number;
  /** For one run of the agent or of the check. */
  timeoutMs: number;
  say(message: string): void;
  onOutput?: (text: string) => void;
}

/** A loop under way. */
export interface Loop extends Plan {
  client: Client;
  workspace: Workspace;
  snapshots: Snapshots;
  progress: Progress;
  /** The latest run of the check, and the lessons for its failure. */
  latest: CheckRun;
  lessons: Memory[];
}

export type CycleEnd = { type: 'attempt' } | { type: 'refused' | 'stuck'; why: string };

/** Briefs the agent, lets it make one change, and either refuses the change or checks and journals it. */
export async function runCycle(loop: Loop, task: Task, refusals: string[]): Promise<CycleEnd> {
  const { snapshots, progress, workspace } = loop;
  const before = snapshots.take();
  const reply = await askAgent(loop, task, refusals);
  const tree = snapshots.take();
  const diff = snapshots.diff(before, tree);
  const edited = diff.files.length > 0;
  if (reply.stuck && !edited) return { type: 'stuck', why: `no new idea: ${reply.stuck}` };

  const tried = triedIn(reply, diff.files);
  const repeat =
    (await repeatInWords(loop, reply)) ?? (edited ? repeatInFiles(progress, tree, diff) : undefined);
  if (repeat) {
    if (edited) {
      loop.say(`Undoing the change, which is kept in ${workspace.keepRefused(diff.id, diff.patch)}`);
      snapshots.restore(before, tree);
    }
    return { type: 'refused', why: `“${tried}” ${repeat}` };
  }

  const { ifPasses, ifFails } = reply;
  const change = { tried, ifPasses, ifFails, resultBefore: resultOf(loop.latest) };
  progress.pending = { ...change, number: task.attemptCount + 1, tree, diff: edited ? diff.id : undefined };
  workspace.save(progress);
  loop.say(`Tried: ${tried}`);
  loop.latest = await runCheck(loop);
  await recordCheck(loop);
  return (await journalPending(loop, task))
    ? { type: 'attempt' }
    : { type: 'refused', why: `“${tried}” left the files and the failure just as they were.` };
}

async function askAgent(loop: Loop, task: Task, refusals: string[]): Promise<Reply> {
  const { client, goal, check, lessons, timeoutMs, onOutput } = loop;
  const { id, project, agentType, title } = task;
  const { context } = await client.getContext({
    project,
    agentType,
    title,
    taskId: id,
    instructions: instructionsOf(loop.folder),
  });
  const journal = await client.getJournal({ id });
  const { output } = loop.latest;
  const prompt = cyclePrompt({ goal, check, context: context.text, journal, output, lessons, refusals });

  // The shell reads the prompt from a variable, so nothing in it is ever run.
  const command = loop.agent.replace(/(["']?)\{prompt\}\1/g, () => '"$LESSONLOOP_PROMPT"');
  const given = command === loop.agent ? { input: prompt } : { env: { LESSONLOOP_PROMPT: prompt } };
  const env = { ...given.env, LESSONLOOP_TASK_ID: id };
  const ran = await runShell(command, { cwd: loop.folder, timeoutMs, onOutput, input: given.input, env });
  const reply = readReply(ran.stdout, prompt);
  if (ran.exitCode === 0 || reply.tried || reply.stuck) return reply;

  const how =
    ran.exitCode === null ? `took more than ${formatDuration(timeoutMs)}` : `exited ${ran.exitCode}`;
  const said = clip(oneLine(ran.output.trim().split('\n').slice(-3).join(' ')), CLIPS.excerpt);
  throw new Error(
    `The agent ${how}${said && ` (${said})`}. No attempt was spent: run the loop again to resume.`,
  );
}

/** Only the agent's own description is compared: two changes to one file are not one idea. */
async function repeatInWords({ client, progress }: Loop, { tried }: Reply): Promise<string | undefined> {
  if (!tried) return undefined;
  const { earlier } = await client.checkAttempt({ id: progress.taskId, tried });
  return earlier && `repeats attempt ${earlier.number}, whose lesson was: ${earlier.lesson}`;
}

function repeatInFiles({ failed }: Progress, tree: string, diff: Diff): string | undefined {
  const twin = failed.find((earlier) => earlier.tree === tree || earlier.diff === diff.id);
  if (twin?.number === 0) return 'only puts the files back as they were at the start, when the check failed.';
  return twin && `has the same diff as attempt ${twin.number}.`;
}

export function runCheck({ check, folder, timeoutMs, onOutput }: Plan): Promise<CheckRun> {
  return runShell(check, { cwd: folder, timeoutMs, onOutput });
}

export async function recordCheck(loop: Loop): Promise<void> {
  const { exitCode, output } = loop.latest;
  const call = { tool: 'bash', input: loop.check, cwd: loop.folder, ok: exitCode === 0, exitCode };
  const actions = [{ ...call, output: clipMiddle(output, CLIPS.outputRead) }];
  loop.lessons = (await loop.client.recordActions({ id: loop.progress.taskId, actions })).lessons;
}

/**
 * Journals the pending change with the latest check, and says whether it was an attempt. One that edited no file
 * is an attempt only if the check shows that something else changed, such as what is installed.
 */
export async function journalPending(loop: Loop, task: Task): Promise<boolean> {
  const { pending, taskId, failed } = loop.progress;
  if (!pending) return false;
  const { number, tree, diff, resultBefore } = pending;
  const entry = entryFor(pending, loop.latest);
  const counts = diff !== undefined || entry.result !== resultBefore;
  // A kill may have come between the server's answer and our note of it.
  if (counts && task.attemptCount < number) {
    await loop.client.recordAttempt({ id: taskId, ...entry });
    loop.say(`Result: ${entry.result}\nLesson: ${entry.lesson}`);
  }
  loop.progress = { taskId, failed: counts && !entry.passed ? [...failed, { number, tree, diff }] : failed };
  loop.workspace.save(loop.progress);
  return counts;
}

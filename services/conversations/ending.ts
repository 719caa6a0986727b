import type { Queries, Rows } from '../../adapters/database/database.js';
import { Reading } from '../../domain/actions/reading.js';
import type { LateResult } from '../../domain/conversations/event.js';
import { outcomeOf } from '../../domain/conversations/trace.js';
import type { Outcome } from '../../domain/tasks/task.js';
import type { TaskEvent } from '../../domain/tasks/transition.js';
import type { Deps } from '../store/deps.js';
import { taskKey } from '../store/task-rows.js';
import type { Work } from '../store/write.js';
import { newAction, resultColumns } from '../tasks/actions.js';
import { applyEvent, tellWorkflow } from '../tasks/advance.js';
import { latestActions } from '../tasks/trace.js';
import { type Conversation, findState, updateState } from './rows.js';

/** A check further back than this says little about how a conversation ended. */
const OUTCOME_WINDOW = 200;

export async function evidencedOutcome(tx: Queries, task: Rows.Task): Promise<Outcome> {
  return outcomeOf(await latestActions(tx, task, OUTCOME_WINDOW));
}

/** People leave conversations open. One whose checks tell how it went is done, and any other task is abandoned. */
export async function quietEnding(tx: Queries, task: Rows.Task): Promise<TaskEvent> {
  const spoken = (await findState(tx, task))?.titled;
  const outcome = spoken ? await evidencedOutcome(tx, task) : 'unknown';
  return outcome === 'unknown' ? { type: 'idle' } : { type: 'complete', outcome };
}

type EndedTurn = Conversation & { wantsReflection: boolean };

export async function markForReflection({ tx, now }: Work, task: Rows.Task): Promise<void> {
  await tx.task.update({ where: taskKey(task), data: { reflectionPending: true, lastActivityAt: now } });
}

/** A turn that met a failure is learned from as it ends, since its conversation may stay open for days. */
export async function learnFromTurn(
  work: Work,
  { task, state }: Conversation,
  failed: boolean = state.metFailure,
): Promise<EndedTurn> {
  if (!failed) return { task, state, wantsReflection: false };
  await markForReflection(work, task);
  return { task, state: await updateState(work.tx, state, { metFailure: false }), wantsReflection: true };
}

export async function endTurn(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  conversation: Conversation,
  { type, results = [] }: { type: 'turn-end' | 'end'; results?: LateResult[] },
): Promise<EndedTurn> {
  const { task, state } = conversation;
  const failed = (await addResults(deps, work.tx, task, results)) || state.metFailure;
  const ended = await learnFromTurn(work, conversation, failed);
  if (type === 'end' && task.status !== 'done' && task.status !== 'cancelled') {
    await applyEvent(work, task, { type: 'complete', outcome: await evidencedOutcome(work.tx, task) });
    await tellWorkflow(work, task);
  }
  return ended;
}

/** Completes the actions whose result was unknown. True if one of them failed. */
async function addResults(
  deps: Pick<Deps, 'policy'>,
  tx: Queries,
  { org, id: taskId }: Rows.Task,
  results: LateResult[],
): Promise<boolean> {
  const byId = new Map(results.map((result) => [result.id, result]));
  const unknown = await tx.action.findMany({
    where: { org, taskId, ok: null, id: { in: [...byId.keys()] } },
  });
  let failed = false;
  for (const { id, position, tool, input, cwd, reading } of unknown) {
    const { exitCode, output } = byId.get(id ?? '') ?? {};
    const read = newAction(deps, { tool, input, cwd: cwd ?? undefined, ok: null, exitCode, output });
    // Its input was clipped, so what it edited was read better the first time.
    const { edited, written } = Reading.parse(reading);
    const data = { ...resultColumns({ ...read, edited, written }), exitCode };
    await tx.action.updateMany({ where: { org, taskId, position }, data });
    failed ||= read.verdict === 'failed';
  }
  return failed;
}

import type { Queries, Rows } from '../../adapters/database/database.js';
import { isFileTool } from '../../domain/actions/tools.js';
import { coversPath } from '../../domain/context/reach.js';
import type { ConversationEvent } from '../../domain/conversations/event.js';
import { owedAfter, widerOf } from '../../domain/conversations/owed-context.js';
import { recoveryIn, repeatedFailure, touchedPaths } from '../../domain/conversations/trace.js';
import { rerunWarning } from '../../domain/conversations/wording.js';
import type { Episode } from '../../domain/learning/episode.js';
import { CLIPS } from '../../domain/limits.js';
import { LIVE_STATUSES } from '../../domain/memory/memory.js';
import { scopesFor } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { UNTITLED } from '../../domain/tasks/task.js';
import { isOpen } from '../../domain/tasks/transition.js';
import { oneLine } from '../../domain/text/clip.js';
import { redact, redactAndClip } from '../../domain/text/redact.js';
import { type LessonCue, lessonsInInstructions } from '../context/action-lessons.js';
import type { Deps } from '../store/deps.js';
import { stateOf } from '../store/task-rows.js';
import type { Work } from '../store/write.js';
import { addActions, type NewAction, newAction, withoutStored } from '../tasks/actions.js';
import { applyEvent, tellWorkflow } from '../tasks/advance.js';
import { latestActions } from '../tasks/trace.js';
import { endTurn, learnFromTurn, markForReflection } from './ending.js';
import { type Conversation, updateState } from './rows.js';

/** Enough that a file is seldom touched for the first time twice. */
const REMEMBERED_PATHS = 200;
const REMEMBERED_LESSONS = 100;
/** A failure further back than this has been followed by a change. */
const RERUN_WINDOW = 30;
const RECOVERY_WINDOW = 50;

/** A conversation after an event, and what there is to say about the event itself. */
export interface Recorded extends Conversation {
  warning?: string;
  /** The action whose failure or triggers may call for lessons. */
  action?: LessonCue;
  /** The failure that the action got past. */
  recovery?: Episode;
  wantsReflection?: boolean;
}

/** Applies an event to its locked conversation. An event that comes twice changes nothing more. */
export async function recordEvent(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  conversation: Conversation,
  event: ConversationEvent,
  late: boolean,
): Promise<Recorded> {
  const { task, state } = conversation;
  const action = 'action' in event ? newAction(deps, { at: event.at, ...event.action }) : undefined;
  const touched = action ? touchedPaths(action, redact(event.root)) : [];
  const fresh = touched.filter((path) => !state.paths.includes(path));
  const paths = unique([...state.paths, ...fresh]);
  const newPaths = await hasMemoriesForPaths(work.tx, task, fresh);
  const owed = widerOf(state.owed, owedAfter(event, { ...state, late, newPaths }));
  const aliases = unique([...state.aliases, ...(event.alias ? [event.alias] : [])]);
  const changed = fresh.length > 0 || owed !== state.owed || aliases.length > state.aliases.length;
  const next = changed
    ? await updateState(work.tx, state, { owed, aliases, paths: paths.slice(-REMEMBERED_PATHS) })
    : state;
  if (!action) return apply(deps, work, { task, state: next }, event);
  return (event.type === 'action' ? recordAction : warnOfRerun)(work, { task, state: next }, action);
}

async function apply(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  conversation: Conversation,
  event: ConversationEvent,
): Promise<Recorded> {
  switch (event.type) {
    case 'prompt':
      return recordPrompt(work, await noteInstructions(work, conversation, event.instructions), event.title);
    case 'blank': {
      const { task, state } = await noteInstructions(work, conversation, event.instructions);
      return { task, state: await updateState(work.tx, state, { blankAt: work.now }) };
    }
    case 'turn-end':
    case 'end':
      return endTurn(deps, work, conversation, event);
    case 'withheld':
      return withhold(work, conversation, event.memoryIds);
    default:
      return conversation;
  }
}

async function noteInstructions(
  { tx }: Work,
  { task, state }: Conversation,
  instructions?: string,
): Promise<Conversation> {
  if (!instructions) return { task, state };
  const knownIds = await lessonsInInstructions(tx, task, instructions);
  const where = { org_id: { org: task.org, id: task.id } };
  return { task: await tx.task.update({ where, data: { knownIds } }), state };
}

/** A conversation that goes on is the same task, however long ago it ended. */
async function resumed(work: Work, { task }: Conversation): Promise<Conversation['task']> {
  if (isOpen(stateOf(task).status)) return task;
  await tellWorkflow(work, task);
  return applyEvent(work, task, { type: 'resume' }, { endedAt: null, imported: false });
}

async function recordPrompt(work: Work, conversation: Conversation, request?: string): Promise<Recorded> {
  const open = await resumed(work, conversation);
  const title = request && open.title === UNTITLED ? oneLine(redactAndClip(request, CLIPS.title)) : undefined;
  const task = await applyEvent(work, open, { type: 'actions' }, { title });
  const state = await updateState(work.tx, conversation.state, {
    titled: conversation.state.titled || request !== undefined,
    promptPosition: task.actionCount,
    asked: false,
  });
  // A turn that the person interrupts has no end of its own.
  return learnFromTurn(work, { task, state });
}

/** Only this turn counts: between turns, the person may have changed anything. */
async function warnOfRerun(work: Work, conversation: Conversation, action: NewAction): Promise<Recorded> {
  const { task, state } = conversation;
  if (action.invocations.length === 0) return conversation;
  const recent = await latestActions(
    work.tx,
    task,
    Math.min(RERUN_WINDOW, task.actionCount - state.promptPosition),
  );
  const repeated = repeatedFailure(recent, action);
  if (!repeated) return conversation;
  return { ...conversation, warning: rerunWarning(repeated.diagnostics[0]), action: repeated };
}

async function recordAction(work: Work, conversation: Conversation, action: NewAction): Promise<Recorded> {
  const fresh = await withoutStored(work.tx, conversation.task, [action]);
  if (fresh.length === 0) return conversation;
  const task = await addActions(work, await resumed(work, conversation), fresh);
  const metFailure =
    !conversation.state.metFailure && action.diagnostics.some(({ cause }) => cause !== 'work');
  const state = metFailure
    ? await updateState(work.tx, conversation.state, { metFailure })
    : conversation.state;
  const mayRecover = state.metFailure && action.verdict !== 'failed' && !isFileTool(action.tool);
  const recovery = mayRecover ? recoveryIn(await latestActions(work.tx, task, RECOVERY_WINDOW)) : undefined;
  if (!recovery) return { task, state, action };
  // It is learned from at once, since the agent may be killed before the turn ends.
  await markForReflection(work, task);
  return { task, state, action, recovery, wantsReflection: true };
}

/** The agent never saw these, so the task's result says nothing about them. */
async function withhold({ tx }: Work, { task, state }: Conversation, memoryIds: string[]): Promise<Recorded> {
  await tx.delivery.deleteMany({ where: { org: task.org, taskId: task.id, memoryId: { in: memoryIds } } });
  const withheldIds = unique([...state.withheldIds, ...memoryIds]).slice(-REMEMBERED_LESSONS);
  return { task, state: await updateState(tx, state, { withheldIds }) };
}

/** Whether any memory is limited to one of these paths. Most have none, and this costs far less than a context. */
async function hasMemoriesForPaths(queries: Queries, task: Rows.Task, paths: string[]): Promise<boolean> {
  if (paths.length === 0) return false;
  // The sum is the condition of a partial index.
  const limits = await queries.$queryRaw<{ globs: string[] }[]>`
    SELECT DISTINCT paths AS globs FROM "Memory"
    WHERE org = ${task.org} AND scope = ANY(${scopesFor(task)}::text[]) AND status = ANY(${LIVE_STATUSES}::text[])
      AND cardinality(paths) + cardinality(operations) + cardinality(stages) > 0 AND cardinality(paths) > 0`;
  return limits.some(({ globs }) => paths.some((path) => coversPath(globs, path)));
}

import { Debt, debtFrom, larger } from '../../domain/conversations/debt.js';
import type { ConversationEvent } from '../../domain/conversations/event.js';
import { repeatedFailure } from '../../domain/conversations/evidence.js';
import { touchedPaths } from '../../domain/conversations/paths.js';
import { rerunWarning } from '../../domain/conversations/wording.js';
import { type Failure, signaturesOf } from '../../domain/failures/failure.js';
import { CLIPS } from '../../domain/limits.js';
import { unique } from '../../domain/tally.js';
import { type Action, keptAction, likelyFailure } from '../../domain/tasks/action.js';
import { UNTITLED } from '../../domain/tasks/task.js';
import { isOpen } from '../../domain/tasks/transition.js';
import { oneLine } from '../../domain/text/clip.js';
import { redact, redactAndClip } from '../../domain/text/redact.js';
import { addActions, newActions, reduceActions } from '../tasks/actions.js';
import { applyEvent, tellWorkflow } from '../tasks/advance.js';
import { stateOf } from '../tasks/rows.js';
import type { Work } from '../write.js';
import { endTurn, latestMoves } from './ending.js';
import { haveMemories } from './paths.js';
import { type Conversation, updateState } from './rows.js';

/** Enough that a file is seldom touched for the first time twice. */
const REMEMBERED_PATHS = 200;
const REMEMBERED_LESSONS = 100;
/** A failure further back than this has been followed by a change. */
const RERUN_WINDOW = 30;

/** A conversation after an event, and what there is to say about the event itself. */
export interface Recorded extends Conversation {
  warning?: string;
  failure?: Failure | null;
  wantsReflection?: boolean;
}

/** Applies an event to its locked conversation. An event that comes twice changes nothing more. */
export async function recordEvent(
  work: Work,
  conversation: Conversation,
  event: ConversationEvent,
  late: boolean,
): Promise<Recorded> {
  const { task, state } = conversation;
  const touched = 'action' in event ? touchedPaths(event.action, event.root).map(redact) : [];
  const fresh = touched.filter((path) => !state.paths.includes(path));
  const paths = unique([...state.paths, ...fresh]);
  const newPaths = await haveMemories(work.tx, task, fresh);
  const owed = larger(Debt.parse(state.owed), debtFrom(event, { late, titled: state.titled, newPaths }));
  const aliases = unique([...state.aliases, ...(event.alias ? [event.alias] : [])]);
  const changed = fresh.length > 0 || owed !== state.owed || aliases.length > state.aliases.length;
  const next = changed
    ? await updateState(work.tx, state, { owed, aliases, paths: paths.slice(-REMEMBERED_PATHS) })
    : state;
  return apply(work, { ...conversation, state: next }, event);
}

async function apply(work: Work, conversation: Conversation, event: ConversationEvent): Promise<Recorded> {
  switch (event.type) {
    case 'prompt':
      return takePrompt(work, conversation, event.title);
    case 'before-action':
      return warnOfRerun(work, conversation, event.action);
    case 'action':
      return takeAction(work, conversation, { at: event.at, ...event.action });
    case 'turn-end':
    case 'end':
      return endTurn(work, conversation, event);
    case 'withheld':
      return withhold(work, conversation, event.memoryIds);
    default:
      return conversation;
  }
}

/** A conversation that goes on is the same task, however long ago it ended. */
async function resumed(work: Work, { task }: Conversation): Promise<Conversation['task']> {
  if (isOpen(stateOf(task).status)) return task;
  await tellWorkflow(work, task);
  return applyEvent(work, task, { type: 'resume' }, { endedAt: null, imported: false });
}

async function takePrompt(work: Work, conversation: Conversation, request?: string): Promise<Recorded> {
  const open = await resumed(work, conversation);
  const title = request && open.title === UNTITLED ? oneLine(redactAndClip(request, CLIPS.title)) : undefined;
  const task = await applyEvent(work, open, { type: 'actions' }, { title });
  const state = await updateState(work.tx, conversation.state, {
    titled: conversation.state.titled || request !== undefined,
    promptPosition: task.actionCount,
  });
  return { task, state };
}

/** Only this turn counts: between turns, the person may have changed anything. */
async function warnOfRerun(work: Work, conversation: Conversation, action: Action): Promise<Recorded> {
  const { task, state } = conversation;
  const recent = await latestMoves(
    work.tx,
    task,
    Math.min(RERUN_WINDOW, task.actionCount - state.promptPosition),
  );
  const repeated = repeatedFailure(recent, keptAction(action));
  if (!repeated) return conversation;
  return { ...conversation, warning: rerunWarning(repeated.failure), failure: repeated.failure };
}

async function takeAction(work: Work, conversation: Conversation, action: Action): Promise<Recorded> {
  const [fresh] = await newActions(work.tx, conversation.task, reduceActions([action]));
  if (!fresh) return conversation;
  const task = await addActions(work, await resumed(work, conversation), [fresh]);
  const stumbled = !conversation.state.stumbled && fresh.failure && signaturesOf(fresh.failure).length > 0;
  const state = stumbled ? await updateState(work.tx, conversation.state, { stumbled }) : conversation.state;
  return { task, state, failure: fresh.failure ?? likelyFailure(action) };
}

/** The agent never saw these, so the task's result says nothing about them. */
async function withhold({ tx }: Work, { task, state }: Conversation, memoryIds: string[]): Promise<Recorded> {
  await tx.delivery.deleteMany({ where: { org: task.org, taskId: task.id, memoryId: { in: memoryIds } } });
  const withheldIds = unique([...state.withheldIds, ...memoryIds]).slice(-REMEMBERED_LESSONS);
  return { task, state: await updateState(tx, state, { withheldIds }) };
}

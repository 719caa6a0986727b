import type { Rows } from '../../adapters/database/database.js';
import { lessonsAsContext } from '../../domain/context/assemble.js';
import type { Context } from '../../domain/context/context.js';
import { Debt } from '../../domain/conversations/debt.js';
import type { Answer, ConversationEvent } from '../../domain/conversations/event.js';
import { REPLACEMENT_NOTE } from '../../domain/conversations/wording.js';
import { activityIn } from '../../domain/learning/triggers.js';
import { DEFAULT_BUDGET } from '../../domain/limits.js';
import type { Memory } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import { deliverForActions, triggeredBy } from '../context/action-lessons.js';
import { getContext } from '../context/director.js';
import type { Deps, Store } from '../store/deps.js';
import { lockTask } from '../store/task-rows.js';
import { type Caller, transact } from '../store/write.js';
import { askAfterRecovery } from './ask.js';
import type { Recorded } from './record.js';
import type { Conversation } from './rows.js';

interface Told {
  text: string;
  items: Pick<Memory, 'id' | 'scope' | 'kind' | 'citations'>[];
}
/** `request` is what the person has just asked for. It is not stored. */
type Listener = Conversation & { instructions?: string; request?: string };

const words = (text = ''): Told => ({ text, items: [] });

/** What the model should hear in answer to an event. */
export async function tell(
  deps: Store,
  caller: Caller,
  recorded: Recorded,
  event: ConversationEvent,
): Promise<Omit<Answer, 'notice'>> {
  const instructions = 'instructions' in event ? event.instructions : undefined;
  const listener = { ...recorded, instructions, request: event.type === 'prompt' ? event.title : undefined };
  const parts = [
    words(recorded.warning),
    await lessonsForAction(deps, recorded),
    words(await askAfterRecovery(deps, recorded)),
    // A subagent starts with nothing, and what it hears its parent does not.
    ...(event.type === 'subagent'
      ? [await contextFor(deps, caller, listener, 'everything')]
      : await settleDebt(deps, caller, listener)),
  ];
  const context = parts.flatMap(({ text }) => text || []).join('\n');
  const cited = parts
    .flatMap(({ items }) => items)
    // A memory of any other scope may cite the files of another repository.
    .filter(({ scope }) => scope === projectScope(recorded.task.project))
    .filter(({ kind, citations }) => kind !== 'rule' && citations.some(({ type }) => type === 'file'));
  return { context, cited: cited.map(({ id, citations }) => ({ id, citations })) };
}

async function lessonsForAction(deps: Store, { task, state, action }: Recorded): Promise<Told> {
  if (!action) return words();
  const heard = {
    since: state.blankAt,
    withheld: state.withheldIds,
    repeatsErrors: false,
  };
  // Most actions call for nothing, which takes one query to see.
  const calm = action.diagnostics.length === 0;
  if (calm && (await triggeredBy(deps.db.queries, task, activityIn([action]), heard)).length === 0)
    return words();
  // Of the calls that run side by side, one is told.
  const items = await transact(deps, async (work) =>
    deliverForActions(deps, work, await lockTask(work.tx, task), [action], heard),
  );
  return { text: lessonsAsContext(items), items };
}

async function settleDebt(deps: Store, caller: Caller, conversation: Listener): Promise<Told[]> {
  const { org, taskId, owed } = conversation.state;
  const debt = Debt.parse(owed);
  if (debt === 'nothing') return [];
  // Of the events that arrive side by side, one is told.
  const { count } = await deps.db.queries.conversation.updateMany({
    where: { org, taskId, owed },
    data: { owed: 'nothing', ...(debt !== 'paths' && { toldAt: deps.now() }) },
  });
  if (count === 0) return [];
  const outdated = debt !== 'paths' && debt !== 'everything' && (await isOutdated(deps, conversation.state));
  if (!outdated) return [await contextFor(deps, caller, conversation, debt)];
  const standing = await contextFor(deps, caller, conversation, 'standing', false);
  return [words(REPLACEMENT_NOTE), standing, await contextFor(deps, caller, conversation, debt)];
}

/** Whether a rule or preference that the conversation was given has changed or gone since. */
async function isOutdated(
  { db }: Pick<Deps, 'db'>,
  { org, taskId, toldAt }: Rows.Conversation,
): Promise<boolean> {
  if (!toldAt) return false;
  const revisions = { some: { number: { gt: 1 }, createdAt: { gt: toldAt } } };
  const memory = { kind: { in: ['rule', 'preference'] }, revisions };
  return (
    (await db.queries.delivery.findFirst({ where: { org, taskId, memory }, select: { id: true } })) !== null
  );
}

function contextFor(
  deps: Store,
  caller: Caller,
  { task, state, instructions, request }: Listener,
  debt: Exclude<Debt, 'nothing'>,
  onlyNew = debt !== 'everything',
): Promise<Context> {
  const { project, agentType } = task;
  const opening = debt === 'lessons' || debt === 'everything';
  const byPath = state.paths.length > 0 ? 'paths' : 'none';
  const later = request ? 'matches' : byPath;
  return getContext(deps, caller, {
    ...{ project, agentType, onlyNew, instructions },
    title: request ?? task.title,
    taskId: task.id,
    paths: state.paths,
    exclude: [...state.withheldIds, ...task.knownIds],
    lessons: opening ? 'all' : onlyNew ? later : 'none',
    budget: DEFAULT_BUDGET,
  });
}

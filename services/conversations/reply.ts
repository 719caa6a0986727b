import type { Prisma, Rows } from '../../adapters/database/database.js';
import { signaturesOf } from '../../domain/actions/diagnostics.js';
import { lessonsAsContext } from '../../domain/context/assemble.js';
import type { Context } from '../../domain/context/context.js';
import type { Answer, ConversationEvent } from '../../domain/conversations/event.js';
import type { OwedContext } from '../../domain/conversations/owed-context.js';
import { askToSaveFix, REPLACEMENT_NOTE } from '../../domain/conversations/wording.js';
import type { Episode } from '../../domain/learning/episode.js';
import { DEFAULT_BUDGET } from '../../domain/limits.js';
import type { Memory } from '../../domain/memory/memory.js';
import { projectScope, scopesFor } from '../../domain/scopes.js';
import { deliverForActions, mayCallForLessons } from '../context/action-lessons.js';
import { getContext } from '../context/director.js';
import { isForgotten } from '../memory/tombstones.js';
import { matchMemories } from '../search/match.js';
import { queryFor } from '../search/query.js';
import type { Deps, Store } from '../store/deps.js';
import { lockTask } from '../store/task-rows.js';
import { type Caller, transact } from '../store/write.js';
import type { Recorded } from './record.js';
import type { Conversation } from './rows.js';

interface Reply {
  text: string;
  items: Pick<Memory, 'id' | 'scope' | 'kind' | 'citations'>[];
}
/** `request` is what the person has just asked for. It is not stored. */
type Listener = Conversation & { instructions?: string; request?: string };

const plainText = (text = ''): Reply => ({ text, items: [] });

/** What the model should hear in answer to an event. */
export async function replyTo(
  deps: Store,
  caller: Caller,
  recorded: Recorded,
  event: ConversationEvent,
): Promise<Omit<Answer, 'notice'>> {
  const instructions = 'instructions' in event ? event.instructions : undefined;
  const listener = { ...recorded, instructions, request: event.type === 'prompt' ? event.title : undefined };
  const parts = [
    plainText(recorded.warning),
    await lessonsForAction(deps, recorded),
    plainText(await askAfterRecovery(deps, recorded)),
    // A subagent starts with nothing, and what it hears its parent does not.
    ...(event.type === 'subagent'
      ? [await contextFor(deps, caller, listener, 'everything')]
      : await owedContextFor(deps, caller, listener)),
  ];
  const context = parts.flatMap(({ text }) => text || []).join('\n');
  const cited = parts
    .flatMap(({ items }) => items)
    // A memory of any other scope may cite the files of another repository.
    .filter(({ scope }) => scope === projectScope(recorded.task.project))
    .filter(({ kind, citations }) => kind !== 'rule' && citations.some(({ type }) => type === 'file'));
  return { context, cited: cited.map(({ id, citations }) => ({ id, citations })) };
}

async function lessonsForAction(deps: Store, { task, state, action }: Recorded): Promise<Reply> {
  if (!action) return plainText();
  const heard = {
    since: state.blankAt,
    withheld: state.withheldIds,
    repeatsErrors: false,
  } as const;
  if (!(await mayCallForLessons(deps.db.direct, task, action, heard))) return plainText();
  // Of the calls that run side by side, one is told.
  const items = await transact(deps, async (work) =>
    deliverForActions(deps, work, await lockTask(work.tx, task), [action], heard),
  );
  return { text: lessonsAsContext(items), items };
}

async function owedContextFor(deps: Store, caller: Caller, conversation: Listener): Promise<Reply[]> {
  const { org, taskId, owed } = conversation.state;
  if (owed === 'nothing') return [];
  // Of the events that arrive side by side, one is told.
  const { count } = await deps.db.queries.conversation.updateMany({
    where: { org, taskId, owed },
    data: { owed: 'nothing', ...(owed !== 'paths' && { toldAt: deps.now() }) },
  });
  if (count === 0) return [];
  const outdated = owed !== 'paths' && owed !== 'everything' && (await isOutdated(deps, conversation.state));
  if (!outdated) return [await contextFor(deps, caller, conversation, owed)];
  const standing = await contextFor(deps, caller, conversation, 'standing', false);
  return [plainText(REPLACEMENT_NOTE), standing, await contextFor(deps, caller, conversation, owed)];
}

/** Whether a rule or preference that the conversation was given has changed or gone since. */
async function isOutdated(
  { db }: Pick<Deps, 'db'>,
  { org, taskId, toldAt }: Rows.Conversation,
): Promise<boolean> {
  if (!toldAt) return false;
  const revisions = { some: { number: { gt: 1 }, createdAt: { gt: toldAt } } };
  const memory: Prisma.MemoryWhereInput = { kind: { in: ['rule', 'preference'] }, revisions };
  return (
    (await db.queries.delivery.findFirst({ where: { org, taskId, memory }, select: { id: true } })) !== null
  );
}

function contextFor(
  deps: Store,
  caller: Caller,
  { task, state, instructions, request }: Listener,
  due: Exclude<OwedContext, 'nothing'>,
  onlyNew = due !== 'everything',
): Promise<Context> {
  const { project, agentType } = task;
  const opening = due === 'lessons' || due === 'everything';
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

/**
 * Asks the agent to save what it has found out, at most once in a turn. An agent that has just got past a failure knows
 * its cause better than reflection can.
 */
async function askAfterRecovery(deps: Store, { task, state, recovery }: Recorded): Promise<string> {
  const { asksAfterFailure, providers } = deps.policy;
  const wanted = asksAfterFailure && providers.includes('project-knowledge') && !state.asked;
  if (!recovery || !wanted || (await isCovered(deps, task, recovery))) return '';
  // Of the calls that run side by side, one is asked.
  const { count } = await deps.db.queries.conversation.updateMany({
    where: { org: task.org, taskId: task.id, asked: false },
    data: { asked: true },
  });
  return count > 0 ? askToSaveFix(recovery.diagnostic) : '';
}

/** A lesson that was retired or forgotten covers its failure too: no one wants it back. */
async function isCovered(
  deps: Store,
  task: Recorded['task'],
  { diagnostic, during }: Episode,
): Promise<boolean> {
  const { queries } = deps.db;
  const { org, user, project } = task;
  const [scopes, aliases] = [scopesFor(task), signaturesOf(diagnostic)];
  const where = { org, scope: { in: scopes }, signature: { in: aliases } };
  if (await queries.memory.findFirst({ where, select: { id: true } })) return true;
  const { signature } = diagnostic;
  const work = { tx: queries, tombstoneKey: deps.tombstoneKey };
  if (await isForgotten(work, { org, scopes, project, text: '', key: null, signature, aliases })) return true;
  // What an agent or a person saved has no signature.
  const reader = { org, user, project, scopes, learned: 'all' as const };
  const matches = await matchMemories(deps.db, reader, queryFor(deps, `${during} ${diagnostic.message}`), 1);
  return matches.some(({ strong }) => strong);
}

import type { Prisma, Rows } from '../../adapters/database/database.js';
import type { ConversationEvent } from '../../domain/conversations/event.js';
import { replacementRequest, SAVE_REQUEST } from '../../domain/conversations/wording.js';
import { confirmation, quoted, type Saved, WAYS_ON } from '../../domain/corrections/notices.js';
import { areRelated } from '../../domain/corrections/replacement.js';
import type { Said, Statement } from '../../domain/corrections/said.js';
import { Refusal } from '../../domain/errors.js';
import { terms } from '../../domain/language/terms.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { userScope } from '../../domain/scopes.js';
import { authorOf } from '../memory/change.js';
import { forgetMemory } from '../memory/forget.js';
import { LIVE, visibleTo } from '../memory/read.js';
import { remember, replacedBy } from '../memory/remember.js';
import { setStatus } from '../memory/status.js';
import { propose } from '../rules/propose.js';
import type { Deps, Store, StoreWith } from '../store/deps.js';
import { countCorrection } from '../store/task-rows.js';
import { type Caller, transact } from '../store/write.js';
import { mayInstruct } from './candidates.js';
import { type Conversation, updateState } from './rows.js';

/** After this many prompts, "forget that" is about something else. */
const UNDO_PROMPTS = 3;
/** More would be a list to work through, and no hint. */
const MOST_RELATED = 3;

/** What there is to say about the person's instructions after an event. */
export interface CorrectionResult {
  /** For the person, a line for each thing done. */
  notices: string[];
  /** For the agent, where its judgement is wanted. */
  request?: string;
}

/** Keeps what an event says beyond doubt, confirms what the agent saved, and puts the rest to the agent. */
export async function applyCorrections(
  deps: StoreWith<'installation'>,
  caller: Caller,
  conversation: Conversation,
  event: ConversationEvent,
): Promise<CorrectionResult> {
  const { state } = conversation;
  const result: CorrectionResult =
    'statements' in event
      ? await applyStatements(deps, caller, conversation, event)
      : {
          notices:
            event.type === 'saved' ? await confirmSaved(deps, caller, conversation, event.memoryId) : [],
        };
  // A request waits for an event whose answer reaches this agent, but not past the next prompt.
  const request = result.request ?? (event.type === 'prompt' ? null : state.saveRequest);
  const heard = event.hears && event.type !== 'subagent';
  const saveRequest = heard ? null : request;
  if (saveRequest !== state.saveRequest) await updateState(deps.db.queries, state, { saveRequest });
  return { notices: result.notices, request: heard ? (request ?? undefined) : undefined };
}

/** Does what the person said about their memory, once. */
async function applyStatements(
  deps: StoreWith<'installation'>,
  caller: Caller,
  conversation: Conversation,
  { at, statements, sentences = [], mayInstruct: judged }: Said & { at: Date },
): Promise<CorrectionResult> {
  let { state } = conversation;
  if (state.promptAt && state.promptAt >= at) return { notices: [] };
  const effects: Effect[] = [];
  for (const statement of statements) {
    const effect = await applyStatement(deps, caller, { ...conversation, state }, statement).catch(refused);
    if (effect.change) state = await updateState(deps.db.queries, state, effect.change);
    effects.push(effect);
  }
  await updateState(deps.db.queries, state, { promptAt: at, correctionAge: { increment: 1 } });
  const requests = effects.flatMap(({ request }) => request ?? []);
  if (deps.policy.providers.includes('personal-memory') && (judged ?? (await mayInstruct(deps, sentences))))
    requests.push(SAVE_REQUEST);
  return {
    notices: effects.flatMap(({ notice }) => notice ?? []),
    request: requests.join('\n') || undefined,
  };
}

/** The person sees little of an agent's tool calls, so what it saved is confirmed as if it had been kept at once. */
async function confirmSaved(
  deps: Pick<Deps, 'db'>,
  caller: Caller,
  conversation: Conversation,
  id: string,
): Promise<string[]> {
  const memory = await deps.db.queries.memory.findFirst({ where: { id, AND: [visibleTo(caller), LIVE] } });
  if (!memory) return [];
  if (memory.kind === 'preference' && id !== conversation.state.correctionId)
    await countCorrection(deps.db.queries, conversation.task);
  const { notice, change } = await confirm(deps, conversation, memory);
  if (change) await updateState(deps.db.queries, conversation.state, change);
  return notice ? [notice] : [];
}

interface Effect {
  notice?: string;
  request?: string;
  change?: Prisma.ConversationUpdateInput;
}

function refused(error: unknown): Effect {
  if (!(error instanceof Refusal)) throw error;
  const way =
    error.code === 'FORGOTTEN' ? ` \`lessonloop memory restore ${error.details.memoryId}\` does that.` : '';
  return { notice: `Lessonloop did not do that. ${error.message}${way}` };
}

async function applyStatement(
  deps: StoreWith<'installation'>,
  caller: Caller,
  conversation: Conversation,
  statement: Statement,
): Promise<Effect> {
  const { task, state } = conversation;
  const preferences = await deps.db.queries.memory.findMany({
    where: {
      org: caller.org,
      scope: userScope(caller.user),
      kind: 'preference',
      AND: [LIVE, { OR: [{ project: null }, { project: task.project }] }],
    },
  });
  if (statement.type === 'remember')
    return savePreference(deps, caller, conversation, statement, preferences);

  const about = statement.type === 'forget' ? statement.about : undefined;
  const recent = ({ id }: Rows.Memory): boolean =>
    id === state.correctionId && state.correctionAge <= UNDO_PROMPTS;
  const [meant, rival] = preferences.filter(about ? mentioning(about) : recent);
  if (!meant) return {};
  if (rival)
    return {
      notice: `Several preferences fit. \`lessonloop forget ID\` forgets one: ${meant.id}, ${rival.id}.`,
    };
  return statement.type === 'forget'
    ? undo(deps, caller, state, meant)
    : proposeAsRule(deps, caller, task, meant);
}

function mentioning(words: string): (memory: Rows.Memory) => boolean {
  const wanted = terms(words);
  return ({ text }) => wanted.length > 0 && wanted.every((term) => terms(text).includes(term));
}

async function savePreference(
  deps: Store,
  caller: Caller,
  conversation: Conversation,
  { text, everywhere }: { text: string; everywhere: boolean },
  preferences: Rows.Memory[],
): Promise<Effect> {
  const { task } = conversation;
  const { memory, result } = await remember(deps, caller, {
    kind: 'preference',
    scope: userScope(caller.user),
    project: everywhere ? undefined : task.project,
    text,
    taskId: task.id,
    latestWord: true,
    saidAnew: true,
  });
  await countCorrection(deps.db.queries, task);
  const effect = await confirm(deps, conversation, memory);
  const related = result === 'created' ? preferences.filter((other) => areRelated(text, other.text)) : [];
  const ids = related.slice(-MOST_RELATED).map(({ id }) => id);
  return { ...effect, request: ids.length > 0 ? replacementRequest(memory.id, ids) : undefined };
}

/** Tells the person of a memory once, and makes a preference what "that" means. */
async function confirm({ db }: Pick<Deps, 'db'>, { state }: Conversation, memory: Saved): Promise<Effect> {
  const replaced = await replacedBy(db.queries, state.org, memory);
  const line = confirmation(memory, replaced);
  if (memory.kind !== 'preference') return { notice: line };
  const told =
    memory.id === state.correctionId && replaced.every(({ id }) => state.displacedIds.includes(id));
  return {
    notice: told ? undefined : `${line} ${WAYS_ON}`,
    change: { correctionId: memory.id, displacedIds: replaced.map(({ id }) => id), correctionAge: 0 },
  };
}

async function undo(
  deps: Store,
  caller: Caller,
  state: Rows.Conversation,
  memory: Rows.Memory,
): Promise<Effect> {
  await forgetMemory(deps, caller, memory.id);
  const ids = memory.id === state.correctionId ? state.displacedIds : [];
  await transact(deps, async (work) => {
    for (const other of await work.tx.memory.findMany({ where: { id: { in: ids }, status: 'superseded' } })) {
      await setStatus(work, other, 'trial', authorOf(caller, 'What displaced it was undone'));
    }
  });
  return { notice: `Lessonloop forgot ${quoted(memory.text)} (${memory.id}).` };
}

async function proposeAsRule(
  deps: StoreWith<'installation'>,
  caller: Caller,
  task: Rows.Task,
  { text, project }: Rows.Memory,
): Promise<Effect> {
  const proposal = { step: GLOBAL_STEP, text, taskId: task.id, project: project ?? undefined };
  const { id, status } = await propose(deps, caller, proposal);
  return {
    notice:
      status === 'duplicate'
        ? `The team already has a rule that says ${quoted(text)}.`
        : `Lessonloop proposed ${quoted(text)} as a rule for the team (${id}). A reviewer decides.`,
  };
}

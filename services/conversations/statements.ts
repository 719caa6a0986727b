import type { Prisma, Rows } from '../../adapters/database/database.js';
import type { Statement } from '../../domain/conversations/event.js';
import { areAlternatives } from '../../domain/conversations/prompt.js';
import { Refusal } from '../../domain/errors.js';
import { compareStatements } from '../../domain/memory/compare.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import { userScope } from '../../domain/scopes.js';
import { clip, oneLine } from '../../domain/text/clip.js';
import { terms } from '../../domain/text/terms.js';
import type { Deps } from '../deps.js';
import { authorOf } from '../memory/change.js';
import { forgetMemory } from '../memory/forget.js';
import { LIVE } from '../memory/read.js';
import { remember } from '../memory/remember.js';
import { setStatus } from '../memory/status.js';
import { propose } from '../rules/propose.js';
import { countCorrection } from '../tasks/rows.js';
import { type Caller, transact } from '../write.js';
import { type Conversation, updateState } from './rows.js';

/** After this many prompts, "forget that" is about something else. */
const UNDO_PROMPTS = 3;

const quoted = (text: string): string => `“${clip(oneLine(text), 120)}”`;

/** Does what a prompt said about its user's memory, once. Gives a line for the person about each thing done. */
export async function applyStatements(
  deps: Deps,
  caller: Caller,
  conversation: Conversation,
  { at, statements }: { at: Date; statements: Statement[] },
): Promise<string[]> {
  let { state } = conversation;
  if (state.promptAt && state.promptAt >= at) return [];
  const notices: string[] = [];
  for (const statement of statements) {
    const { notice, change } = await carryOut(deps, caller, { ...conversation, state }, statement).catch(
      refused,
    );
    if (change) state = await updateState(deps.db.queries, state, change);
    if (notice) notices.push(notice);
  }
  await updateState(deps.db.queries, state, { promptAt: at, correctionAge: { increment: 1 } });
  return notices;
}

interface Effect {
  notice?: string;
  change?: Prisma.ConversationUpdateInput;
}

function refused(error: unknown): Effect {
  if (!(error instanceof Refusal)) throw error;
  const way =
    error.code === 'FORGOTTEN' ? ` \`lessonloop memory restore ${error.details.memoryId}\` does that.` : '';
  return { notice: `Lessonloop did not do that. ${error.message}${way}` };
}

async function carryOut(
  deps: Deps,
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
  if (statement.type === 'remember') return keep(deps, caller, conversation, statement, preferences);

  const about = statement.type === 'forget' ? statement.about : undefined;
  const recent = ({ id }: Rows.Memory): boolean =>
    id === state.correctionId && state.correctionAge <= UNDO_PROMPTS;
  const [meant, rival] = preferences.filter(about ? mentioning(about) : recent);
  if (!meant) return {};
  if (rival)
    return {
      notice: `Several preferences fit. \`lessonloop forget ID\` forgets one: ${meant.id}, ${rival.id}.`,
    };
  return statement.type === 'forget' ? undo(deps, caller, state, meant) : offer(deps, caller, task, meant);
}

function mentioning(words: string): (memory: Rows.Memory) => boolean {
  const wanted = terms(words);
  return ({ text }) => wanted.length > 0 && wanted.every((term) => terms(text).includes(term));
}

/** A person's latest word stands, so what it contradicts gives way and does not contest it. */
async function keep(
  deps: Deps,
  caller: Caller,
  { task, state }: Conversation,
  { text, everywhere }: { text: string; everywhere: boolean },
  preferences: Rows.Memory[],
): Promise<Effect> {
  const project = everywhere ? undefined : task.project;
  const scope = userScope(caller.user);
  const { memory } = await remember(deps, caller, {
    kind: 'preference',
    scope,
    project,
    text,
    taskId: task.id,
  });
  await countCorrection(deps.db.queries, task);
  if (memory.id === state.correctionId) return { change: { correctionAge: 0 } };

  const displaced = preferences.filter(
    (other) =>
      other.id !== memory.id &&
      other.project === memory.project &&
      (areAlternatives(text, other.text) || compareStatements(text, other.text) === 'contradicts'),
  );
  await transact(deps, async (work) => {
    for (const other of displaced) {
      await setStatus(work, other, 'superseded', authorOf(caller, `Its user said otherwise in ${memory.id}`));
    }
  });
  const where = everywhere ? 'in all projects' : 'in this project';
  return {
    notice: `Lessonloop will remember ${quoted(text)} for you ${where} (${memory.id}). Say "forget that" to undo, or "share that with the team".`,
    change: { correctionId: memory.id, displacedIds: displaced.map(({ id }) => id), correctionAge: 0 },
  };
}

async function undo(
  deps: Deps,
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

async function offer(
  deps: Deps,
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

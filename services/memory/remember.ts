import type { Queries, Rows } from '../../adapters/database/database.js';
import { actorOf, isPerson, requireScope } from '../../domain/access.js';
import { eachItem } from '../../domain/contract/batch.js';
import { replaces as overrides } from '../../domain/corrections/replacement.js';
import { type ErrorBody, Refusal } from '../../domain/errors.js';
import { isSameText } from '../../domain/language/compare.js';
import { statesPreference } from '../../domain/memory/classify.js';
import { type Admission, NewMemory, type Source } from '../../domain/memory/memory.js';
import { parseInput } from '../../domain/parse.js';
import { isPersonal, userScope } from '../../domain/scopes.js';
import type { Store } from '../store/deps.js';
import { findOwnTask } from '../store/task-rows.js';
import { type Caller, type Work, write } from '../store/write.js';
import { authorOf } from './change.js';
import { contest } from './contest.js';
import type { Admitted, Draft } from './draft.js';
import { admit } from './gate.js';
import { findMemory, isLive, LIVE } from './read.js';
import { addExperience, noteChange } from './revisions.js';
import { supersede } from './settle.js';
import { memoryView } from './views.js';

type Remembered = NewMemory & Pick<Draft, 'saidAnew'>;

export function remember(deps: Store, caller: Caller, memory: Remembered): Promise<Admission> {
  return write(deps, caller, (work) => rememberOne(work, caller, memory));
}

export function rememberBatch(
  deps: Store,
  caller: Caller,
  memories: unknown[],
): Promise<(Admission | { error: ErrorBody })[]> {
  return write(deps, caller, (work) =>
    eachItem(memories, (item) => rememberOne(work, caller, parseInput(NewMemory, item))),
  );
}

export async function rememberOne(
  work: Work,
  caller: Caller,
  { taskId, replaces, latestWord, saidAnew, ...given }: Remembered,
): Promise<Admission> {
  requireScope(caller, given.scope);
  const memory = placed(caller, given);
  const { kind = memory.key ? 'fact' : 'insight' } = memory;
  if (kind === 'rule') {
    throw new Refusal(
      'FORBIDDEN',
      'A rule cannot be written as a memory. Propose it, or add it to a step as a reviewer.',
    );
  }
  if (taskId) await findOwnTask(work.tx, caller, taskId);
  const old = replaces ? await findMemory(work.tx, caller, replaces) : undefined;
  if (old && (old.scope !== memory.scope || old.kind === 'rule'))
    throw new Refusal('INVALID', `replaces: must be a memory of ${memory.scope}, and no rule.`);

  const task: Source[] = taskId ? [{ type: 'task', id: taskId }] : [];
  const admitted = await admit(work, {
    ...memory,
    ...authorOf(caller, 'Remembered'),
    kind,
    org: caller.org,
    owner: caller.user,
    // In its own user's scope, an agent that names what it replaces acts for that user.
    saidAnew: saidAnew || (old && isPersonal(old.scope)),
    sources: [{ type: 'user', id: caller.user }, ...task],
  });
  if (admitted.overruled)
    return { memory: await memoryView(work.tx, admitted.row), result: admitted.result, overruled: true };
  const outdated = latestWord && kind === 'preference' ? await overriddenBy(work.tx, admitted.row) : [];
  let { row, result } = admitted;
  for (const { id } of [...(old ? [old] : []), ...outdated])
    ({ row, result } = await supersedeOrContest(work, caller, id, { row, result }));
  if (result !== 'duplicate') await noteChange(work, actorOf(caller), 'remember', row, taskId);
  else await keepRewording(work, caller, row, memory.text, taskId);
  return { memory: await memoryView(work.tx, row), result };
}

/** What an agent notes of its user's taste goes to that user, for the project that it named. */
export function placed(caller: Caller, memory: NewMemory): NewMemory {
  const { scope, kind, text } = memory;
  if (kind === 'preference' || kind === 'rule' || !statesPreference(text)) return memory;
  if (isPersonal(scope)) return { ...memory, kind: kind ?? 'preference' };
  if (isPerson(caller)) return memory;
  const project = /^project:(.+)/.exec(scope)?.[1] ?? memory.project;
  return { ...memory, kind: 'preference', scope: userScope(caller.user), project };
}

async function overriddenBy(queries: Queries, preference: Rows.Memory): Promise<Rows.Memory[]> {
  const { org, scope, kind, project, paths } = preference;
  const others = await queries.memory.findMany({
    where: {
      org,
      scope,
      kind,
      project,
      key: null,
      paths: { equals: paths },
      id: { not: preference.id },
      ...LIVE,
    },
  });
  return others.filter(({ text }) => overrides(preference.text, text));
}

const replacementReason = (id: string): string => `Replaced by ${id}`;

/** The memories that this one has superseded. */
export function replacedBy(
  queries: Queries,
  org: string,
  { id, scope }: { id: string; scope: string },
): Promise<Rows.Memory[]> {
  return queries.memory.findMany({
    where: { org, scope, status: 'superseded', revisions: { some: { reason: replacementReason(id) } } },
  });
}

/** Whoever may edit the old memory supersedes it. Anyone else contests it. */
async function supersedeOrContest(
  work: Work,
  caller: Caller,
  oldId: string,
  { row, result }: Admitted,
): Promise<Admitted> {
  const old = await findMemory(work.tx, caller, oldId);
  if (old.id === row.id || !isLive(old)) return { row, result };
  if (!isPerson(caller) && !isPersonal(old.scope)) {
    const challenger = await contest(work, row, [old], actorOf(caller));
    return { row: challenger, result: challenger.contested ? 'contested' : result };
  }
  return {
    row: await supersede(work, old, row, authorOf(caller, replacementReason(row.id))),
    result: 'replaced',
  };
}

/** Other words for a memory stay in its history, so that a merge loses nothing. */
async function keepRewording(
  work: Work,
  caller: Caller,
  memory: Rows.Memory,
  text: string,
  taskId?: string,
): Promise<void> {
  const { org, id: memoryId } = memory;
  if (memory.key || isSameText(text, memory.text)) return;
  await addExperience(work, {
    org,
    kind: 'remember',
    actor: actorOf(caller),
    summary: text,
    evidence: {},
    memoryId,
    taskId,
  });
}

import { actorOf, isPerson, requireScope } from '../../domain/access.js';
import { eachItem } from '../../domain/contract/batch.js';
import { type ErrorBody, Refusal } from '../../domain/errors.js';
import { type Admission, NewMemory, type Source } from '../../domain/memory/memory.js';
import { parseInput } from '../../domain/parse.js';
import { isPersonal } from '../../domain/scopes.js';
import type { Deps } from '../deps.js';
import { findOwnTask } from '../tasks/rows.js';
import { type Caller, type Work, write } from '../write.js';
import { noteChange } from './experiences.js';
import { admit } from './gate.js';
import { memoryView } from './views.js';

export function remember(deps: Deps, caller: Caller, memory: NewMemory): Promise<Admission> {
  return write(deps, caller, (work) => rememberOne(work, caller, memory));
}

export function rememberBatch(
  deps: Deps,
  caller: Caller,
  memories: unknown[],
): Promise<(Admission | { error: ErrorBody })[]> {
  return write(deps, caller, (work) =>
    eachItem(memories, (item) => rememberOne(work, caller, parseInput(NewMemory, item))),
  );
}

async function rememberOne(work: Work, caller: Caller, { taskId, ...memory }: NewMemory): Promise<Admission> {
  const { kind = memory.key ? 'fact' : 'insight' } = memory;
  requireScope(caller, memory.scope);
  if (kind === 'rule') {
    throw new Refusal(
      'FORBIDDEN',
      'A rule cannot be written as a memory. Propose it, or add it to a step as a reviewer.',
    );
  }
  if (kind === 'preference' && !isPersonal(memory.scope)) {
    throw new Refusal(
      'INVALID',
      `scope: a preference belongs in user:${caller.user}. Name a project to limit it to one.`,
    );
  }
  if (taskId) await findOwnTask(work.tx, caller, taskId);

  const task: Source[] = taskId ? [{ type: 'task', id: taskId }] : [];
  const { row, result } = await admit(work, {
    ...memory,
    kind,
    org: caller.org,
    owner: caller.user,
    sourceType: isPerson(caller) ? 'person' : 'agent',
    sources: [{ type: 'user', id: caller.user }, ...task],
    actor: actorOf(caller),
    reason: 'Remembered',
  });
  if (result !== 'duplicate') await noteChange(work, actorOf(caller), 'remember', row, taskId);
  return { memory: await memoryView(work.tx, row), result };
}

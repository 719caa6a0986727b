import type { Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { isPersonal } from '../../domain/scopes.js';
import type { Work } from '../store/write.js';
import { lockMemory } from './change.js';
import { endContests } from './contest.js';
import { lockScope, requireProvider } from './gate.js';
import { reconcile } from './merge.js';
import { isLive } from './read.js';
import { type Author, revise } from './revisions.js';
import { forgotten, refuseIfForgotten } from './tombstones.js';

/**
 * Moves a memory to another scope, under its id. A project's memory that becomes personal stays about that project.
 * Only a person makes a preference the team's, and it is then a convention.
 */
export async function rescope(
  work: Work,
  stale: Rows.Memory,
  scope: string,
  by: Author,
): Promise<Rows.Memory> {
  const memory = await lockMemory(work, stale, by);
  if (memory.status === 'forgotten') throw forgotten(memory.id);
  if (memory.scope === scope) return memory;
  const publishes = memory.kind === 'preference' && !isPersonal(scope);
  if (publishes && by.sourceType !== 'person')
    throw new Refusal('FORBIDDEN', 'Only a reviewer shares a preference.');
  if (memory.kind === 'rule')
    throw new Refusal('INVALID', 'scope: a rule belongs to its step, and has no other scope.');
  requireProvider(work, { scope, kind: memory.kind });
  await lockScope(work.tx, { org: memory.org, scope });
  await refuseIfForgotten(work, { ...memory, scopes: [scope] });

  const home = /^project:(.+)/.exec(memory.scope)?.[1] ?? memory.project;
  const project = isPersonal(scope)
    ? home
    : isPersonal(memory.scope) || scope.startsWith('project:')
      ? null
      : memory.project;
  await endContests(work, memory, by.actor);
  const row = await revise(work, memory, { scope, project, ...(publishes && { kind: 'insight' }) }, by);
  return isLive(row) ? reconcile(work, row, by) : row;
}

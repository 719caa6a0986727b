import { Prisma, type Queries, type RawQueries, type Rows } from '../../adapters/database/database.js';
import { type Identity, mayUseScope } from '../../domain/access.js';
import { ORCHESTRATOR, type Reader, whyWithheld } from '../../domain/context/reader.js';
import type { Memory } from '../../domain/memory/memory.js';
import { providerOf } from '../../domain/providers.js';
import { scopesFor } from '../../domain/scopes.js';
import { viewsWhere } from '../memory/views.js';
import type { Deps } from '../store/deps.js';
import { findOwnTask } from '../store/task-rows.js';

export type AskingTask = Pick<
  Rows.Task,
  'id' | 'project' | 'agentType' | 'steps' | 'paths' | 'description' | 'heldOut'
>;

export async function askingTask(
  { db }: Pick<Deps, 'db'>,
  who: Identity,
  { taskId }: { taskId?: string },
): Promise<AskingTask | undefined> {
  return taskId ? findOwnTask(db.queries, who, taskId) : undefined;
}

export function orchestrates(who: Identity, agentType: string | undefined): boolean {
  return agentType === ORCHESTRATOR || who.role === ORCHESTRATOR;
}

/** Decides what may be told. Contexts, searches, recall and the lessons for a failure all start here. */
export async function readerFor(
  { policy }: Pick<Deps, 'policy'>,
  queries: Queries,
  who: Identity,
  request: { project?: string; agentType?: string; scopes?: string[] },
  task?: AskingTask,
): Promise<Reader> {
  const { org, user } = who;
  const { project = task?.project, agentType = task?.agentType } = request;
  const orchestrating = orchestrates(who, agentType);
  const scopes = request.scopes ?? (orchestrating ? [ORCHESTRATOR] : scopesFor({ user, project, agentType }));
  // A task keeps its own agent type's limit, whichever type the request names.
  const types = [agentType, task?.agentType].filter((name) => name !== undefined);
  const limited =
    types.length > 0 &&
    (await queries.agentType.findFirst({ where: { org, name: { in: types }, provenOnly: true } }));
  return {
    org,
    user,
    project: orchestrating && !request.scopes ? undefined : project,
    taskId: task?.id,
    scopes: scopes.filter((scope) => mayUseScope(who, scope) && policy.providers.includes(providerOf(scope))),
    learned: task?.heldOut ? 'none' : limited ? 'proven' : 'all',
  };
}

export async function loadMemories(queries: RawQueries, ids: string[]): Promise<Map<string, Memory>> {
  const memories = ids.length > 0 ? await viewsWhere(queries, Prisma.sql`id = ANY(${ids}::text[])`) : [];
  return new Map(memories.map((memory) => [memory.id, memory]));
}

/** The matched memories that the reader may have, in the same order. */
export async function loadFor(
  queries: RawQueries,
  reader: Reader,
  matches: { id: string; score: number }[],
): Promise<(Memory & { score: number })[]> {
  const memories = await loadMemories(
    queries,
    matches.map(({ id }) => id),
  );
  return matches.flatMap(({ id, score }) => {
    const memory = memories.get(id);
    return memory && !whyWithheld(memory, reader) ? [{ ...memory, score }] : [];
  });
}

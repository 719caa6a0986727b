import { z } from 'zod';
import { lock, type Queries } from '../../adapters/database/database.js';
import { actorOf } from '../../domain/access.js';
import {
  estimateTokens,
  HOT_INDEX_TOKENS,
  HotChange,
  type HotEntry,
  type HotIndex,
  hotIndexText,
  withinHotIndex,
} from '../../domain/context/hot-index.js';
import { isStanding } from '../../domain/context/reader.js';
import { Refusal } from '../../domain/errors.js';
import { LIVE_STATUSES, type Memory } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import { findMemory } from '../memory/read.js';
import { memoryView } from '../memory/views.js';
import type { Deps, Store } from '../store/deps.js';
import { type Caller, write } from '../store/write.js';
import { loadMemories } from './reader.js';

export interface Project {
  org: string;
  project: string;
}

export const lockHotIndex = (tx: Queries, { org, project }: Project): Promise<void> =>
  lock(tx, 'hot index', org, project);

/** Everyone in the project reads its index. Rules and policies are given anyway, so they would waste its room. */
export function mayBeHot(memory: Memory, project: string): boolean {
  const shared = memory.scope === projectScope(project) || memory.scope === 'org';
  return shared && LIVE_STATUSES.includes(memory.status) && !isStanding(memory);
}

/** Pins first. An entry holds no words of its own, so a memory that is forgotten or retired leaves at once. */
export async function hotEntries(queries: Queries, where: Project): Promise<HotEntry[]> {
  const rows = await queries.hotEntry.findMany({ where, orderBy: [{ rank: 'asc' }, { memoryId: 'asc' }] });
  const memories = await loadMemories(
    queries,
    rows.map(({ memoryId }) => memoryId),
  );
  return rows
    .toSorted((a, b) => Number(a.pinnedBy === null) - Number(b.pinnedBy === null))
    .flatMap(({ memoryId, why, pinnedBy }) => {
      const memory = memories.get(memoryId);
      return memory && mayBeHot(memory, where.project) ? [{ memory, why, pinnedBy }] : [];
    });
}

async function hotIndexView(queries: Queries, where: Project): Promise<HotIndex> {
  const entries = withinHotIndex(await hotEntries(queries, where));
  const row = await queries.hotIndex.findUnique({ where: { org_project: where } });
  const text = hotIndexText(entries);
  return {
    text,
    tokens: estimateTokens(text),
    entries,
    changes: z.array(HotChange).parse(row?.changes ?? []),
    curatedAt: row?.curatedAt.toISOString() ?? null,
  };
}

export async function getHotIndex(
  { db, policy }: Pick<Deps, 'db' | 'policy'>,
  { org }: Caller,
  project: string,
): Promise<HotIndex> {
  if (!policy.providers.includes('project-knowledge'))
    return { text: '', tokens: 0, entries: [], changes: [], curatedAt: null };
  return hotIndexView(db.queries, { org, project });
}

export function pin(deps: Store, caller: Caller, project: string, memoryId: string): Promise<HotIndex> {
  const where = { org: caller.org, project };
  return write(deps, caller, async ({ tx }) => {
    await lockHotIndex(tx, where);
    const memory = await memoryView(tx, await findMemory(tx, caller, memoryId));
    if (!mayBeHot(memory, project))
      throw new Refusal(
        'INVALID',
        `Only a live lesson of ${projectScope(project)} or org can be pinned there.`,
      );
    const others = (await hotEntries(tx, where)).filter(
      (entry) => entry.pinnedBy && entry.memory.id !== memoryId,
    );
    if (withinHotIndex([...others, { memory }]).length <= others.length) {
      const message = `The pins would pass the hot index's ${HOT_INDEX_TOKENS} tokens. Unpin one first.`;
      throw new Refusal('INVALID', message, { limit: HOT_INDEX_TOKENS });
    }
    const pinned = { rank: others.length, why: 'A reviewer pinned it', pinnedBy: actorOf(caller) };
    await tx.hotEntry.upsert({
      where: { org_project_memoryId: { ...where, memoryId } },
      create: { ...where, memoryId, ...pinned },
      update: pinned,
    });
    return hotIndexView(tx, where);
  });
}

/** The next curation puts the memory back if its use has earned it a place. */
export function unpin(deps: Store, caller: Caller, project: string, memoryId: string): Promise<HotIndex> {
  const where = { org: caller.org, project };
  return write(deps, caller, async ({ tx }) => {
    await lockHotIndex(tx, where);
    const { count } = await tx.hotEntry.deleteMany({
      where: { ...where, memoryId, pinnedBy: { not: null } },
    });
    if (count === 0)
      throw new Refusal('NOT_FOUND', `${JSON.stringify(memoryId)} is not pinned in ${project}.`);
    await tx.hotIndex.updateMany({ where, data: { pending: true } });
    return hotIndexView(tx, where);
  });
}

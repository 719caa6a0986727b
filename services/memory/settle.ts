import type { Queries, Rows } from '../../adapters/database/database.js';
import { type Identity, requireScope } from '../../domain/access.js';
import type { Contradiction, ContradictionFilter, Settlement } from '../../domain/contract/memory.js';
import { pageOf } from '../../domain/contract/paging.js';
import { notFound, Refusal } from '../../domain/errors.js';
import { type Memory, shareKey } from '../../domain/memory/memory.js';
import type { Deps, Store } from '../store/deps.js';
import { newestFirst } from '../store/newest-first.js';
import { type Caller, type Work, write } from '../store/write.js';
import { authorOf } from './change.js';
import { endContradictions, involving, keepTogether } from './contest.js';
import { lockScope } from './gate.js';
import { visibleTo } from './read.js';
import { type Author, revise } from './revisions.js';
import { setStatus, verify } from './status.js';
import { memoryViews } from './views.js';

const SIDES = { earlier: true, later: true } as const;
type Pair = Rows.Contradiction & Record<keyof typeof SIDES, Rows.Memory>;

export async function listContradictions(
  { db: { queries } }: Pick<Deps, 'db'>,
  who: Identity,
  { scope, memoryId, cursor, limit }: ContradictionFilter,
): Promise<{ contradictions: Contradiction[]; nextCursor: string | null }> {
  if (scope) requireScope(who, scope);
  const { where, orderBy, cursorOf } = newestFirst(cursor);
  const found = await queries.contradiction.findMany({
    where: {
      org: who.org,
      earlier: { ...visibleTo(who), scope },
      AND: [where, memoryId ? involving(memoryId) : {}],
    },
    include: SIDES,
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  const views = await memoryViews(
    queries,
    rows.flatMap(({ earlier, later }) => [earlier, later]),
  );
  const contradictions = rows.map(({ id, createdAt }, i) => ({
    id,
    memories: views.slice(2 * i, 2 * i + 2),
    createdAt: createdAt.toISOString(),
  }));
  return { contradictions, nextCursor };
}

/** The side that a reviewer keeps becomes their word, and the other is superseded. Both may hold, or neither. */
export function settleContradiction(
  deps: Store,
  caller: Caller,
  id: string,
  { keep, reason }: Settlement,
): Promise<Memory[]> {
  return write(deps, caller, async (work) => {
    await lockScope(work.tx, (await findPair(work.tx, caller, id)).earlier);
    const pair = await findPair(work.tx, caller, id);
    const sides = [pair.earlier, pair.later];
    const [kept, other] = keep === pair.laterId ? [pair.later, pair.earlier] : [pair.earlier, pair.later];
    const by = (outcome: string): Author => authorOf(caller, reason ?? `Settled: ${outcome}`);

    if (keep === kept.id)
      await verify(work, await supersede(work, other, kept, by(`${kept.id} holds`)), by('it holds'));
    else if (keep === 'neither')
      for (const side of sides) await setStatus(work, side, 'superseded', by('neither holds'));
    else if (keep !== 'both')
      throw new Refusal('INVALID', `keep: must be ${kept.id}, ${other.id}, both or neither`);
    else if (shareKey(kept, other))
      throw new Refusal('INVALID', 'keep: a key has one value, so both cannot hold');
    else {
      await keepTogether(work, kept.id, [other.id]);
      await endContradictions(work, [pair], by('').actor, by('both hold').reason);
    }

    const rows = await work.tx.memory.findMany({ where: { id: { in: sides.map((side) => side.id) } } });
    return memoryViews(
      work.tx,
      rows.sort((a) => (a.id === pair.earlierId ? -1 : 1)),
    );
  });
}

/** Retires `old` for `successor`, which takes over the failure that it was about. Gives the successor as it is now. */
export async function supersede(
  work: Work,
  old: Rows.Memory,
  successor: Rows.Memory,
  by: Author,
): Promise<Rows.Memory> {
  await setStatus(work, old, 'superseded', by);
  if (old.signature && !successor.signature)
    return revise(work, successor, { signature: old.signature }, { ...by, reason: `It replaces ${old.id}` });
  return work.tx.memory.findUniqueOrThrow({ where: { id: successor.id } });
}

async function findPair(queries: Queries, who: Identity, id: string): Promise<Pair> {
  const pair = await queries.contradiction.findFirst({
    where: { id, earlier: visibleTo(who) },
    include: { earlier: true },
  });
  if (!pair) throw notFound('open contradiction', id, 'It may have been settled.');
  // Prisma would load two relations at once, which one transaction's connection cannot.
  return { ...pair, later: await queries.memory.findUniqueOrThrow({ where: { id: pair.laterId } }) };
}

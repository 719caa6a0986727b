import { newId } from '../../adapters/crypto.js';
import type { Prisma, Rows } from '../../adapters/database/database.js';
import type { Work } from '../store/write.js';
import { revise } from './revisions.js';
import { standingFromEvidence } from './standing.js';

export const involving = (id: string): Prisma.ContradictionWhereInput => ({
  OR: [{ earlierId: id }, { laterId: id }],
});

/** Records that `memory` cannot hold together with each opponent, and flags both sides. The caller holds the lock. */
export async function contest(
  work: Work,
  memory: Rows.Memory,
  opponents: Rows.Memory[],
  actor: string,
): Promise<Rows.Memory> {
  const flag = async (side: Rows.Memory, other: Rows.Memory): Promise<Rows.Memory> =>
    side.contested
      ? side
      : revise(work, side, { contested: true }, { actor, reason: `It contradicts ${other.id}` });
  let row = memory;
  for (const opponent of opponents.filter(({ id }) => !memory.keptWith.includes(id))) {
    const known = await work.tx.contradiction.count({
      where: { AND: [involving(row.id), involving(opponent.id)] },
    });
    if (known > 0) continue;
    await work.tx.contradiction.createMany({
      data: { id: newId('con'), org: row.org, earlierId: opponent.id, laterId: row.id, createdAt: work.now },
    });
    await flag(opponent, row);
    row = await flag(row, opponent);
  }
  return row;
}

/** Marks `id` and each of `others` as a pair that a reviewer wants, so that their clash is not raised again. */
export async function keepTogether({ tx }: Work, id: string, others: string[]): Promise<void> {
  for (const other of others.filter((other) => other !== id)) {
    await tx.memory.update({ where: { id }, data: { keptWith: { push: other } } });
    await tx.memory.update({ where: { id: other }, data: { keptWith: { push: id } } });
  }
}

/** Ends a memory's contradictions, but for those with `stillOpposed`, and frees each side that has no other. */
export async function endContests(
  work: Work,
  memory: Rows.Memory,
  actor: string,
  stillOpposed: string[] = [],
): Promise<Rows.Memory> {
  if (!memory.contested) return memory;
  const where = {
    ...involving(memory.id),
    earlierId: { notIn: stillOpposed },
    laterId: { notIn: stillOpposed },
  };
  await endContradictions(
    work,
    await work.tx.contradiction.findMany({ where }),
    actor,
    'Its contradiction has ended',
  );
  return work.tx.memory.findUniqueOrThrow({ where: { id: memory.id } });
}

export async function endContradictions(
  work: Work,
  pairs: Rows.Contradiction[],
  actor: string,
  reason: string,
): Promise<void> {
  await work.tx.contradiction.deleteMany({ where: { id: { in: pairs.map(({ id }) => id) } } });
  const freed = await work.tx.memory.findMany({
    where: {
      id: { in: pairs.flatMap(({ earlierId, laterId }) => [earlierId, laterId]) },
      contested: true,
      contradictedBy: { none: {} },
      contradicts: { none: {} },
    },
  });
  for (const side of freed) {
    // The contradiction may have been all that kept it from being proven.
    const { status } = await standingFromEvidence(work.tx, { ...side, contested: false });
    await revise(work, side, { contested: false, ...(status === 'proven' && { status }) }, { actor, reason });
  }
}

/** Takes a memory out of delivery. What is not delivered contradicts nothing. */
export async function retire(
  work: Work,
  memory: Rows.Memory,
  change: Prisma.MemoryUpdateInput & { status: 'superseded' | 'archived' | 'forgotten' },
  why: { actor: string; reason: string },
): Promise<Rows.Memory> {
  const row = await revise(work, memory, { ...change, contested: false }, why);
  return memory.contested ? endContests(work, { ...row, contested: true }, why.actor) : row;
}

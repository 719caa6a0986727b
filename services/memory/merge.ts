import type { Rows } from '../../adapters/database/database.js';
import { Citations } from '../../domain/memory/memory.js';
import { joined } from '../../domain/memory/reach.js';
import { mayReword } from '../../domain/memory/standing.js';
import type { Work } from '../store/write.js';
import { contest, endContests, retire } from './contest.js';
import { moreCitations, updateStanding } from './evidence.js';
import { type Author, revise } from './revisions.js';
import { twinsAndOpponents } from './twins.js';

/** Gives `kept` all that stands behind `twin`, which is superseded. The caller holds the lock. */
export async function merge(
  work: Work,
  kept: Rows.Memory,
  twin: Rows.Memory,
  actor: string,
): Promise<Rows.Memory> {
  const { tx } = work;
  const where = { memoryId: twin.id };
  const sources = await tx.source.findMany({ where, omit: { arrival: true } });
  const results = await tx.memoryResult.findMany({ where });
  await tx.source.createMany({
    data: sources.map((row) => ({ ...row, memoryId: kept.id })),
    skipDuplicates: true,
  });
  await tx.memoryResult.createMany({
    data: results.map((row) => ({ ...row, memoryId: kept.id })),
    skipDuplicates: true,
  });
  await tx.memory.updateMany({
    where: { org: kept.org, scope: kept.scope, mergedInto: twin.id },
    data: { mergedInto: kept.id },
  });
  await retire(
    work,
    twin,
    { status: 'superseded', mergedInto: kept.id },
    { actor, reason: `Merged into ${kept.id}` },
  );

  const change = {
    ...joined(kept, twin),
    citations: moreCitations(kept, twin.sourceType, Citations.parse(twin.citations)),
    signature: kept.signature ?? twin.signature,
    ...(kept.status === 'trial' && twin.status === 'proven' && { status: 'proven' as const }),
  };
  return updateStanding(
    work,
    await revise(work, kept, change, { actor, reason: `It says the same as ${twin.id}` }),
    actor,
  );
}

/** The gate's decision for a live memory that was edited, moved or brought back. It keeps its id, so it takes in its twins. */
export async function reconcile(work: Work, memory: Rows.Memory, by: Author): Promise<Rows.Memory> {
  if (memory.kind === 'rule') return memory;
  let row = memory;
  for (const twin of (await twinsAndOpponents(work.tx, row)).twins) {
    const yields = twin.status !== 'enforced' && mayReword(by.sourceType, twin.sourceType);
    if (yields) row = await merge(work, row, twin, by.actor);
  }
  if (row.status === 'superseded') return row;
  const { opponents } = await twinsAndOpponents(work.tx, row);
  row = await endContests(
    work,
    row,
    by.actor,
    opponents.map(({ id }) => id),
  );
  return contest(work, row, opponents, by.actor);
}

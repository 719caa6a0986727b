// What erasing a task and erasing a user have in common.
import type { Prisma, Rows } from '../../adapters/database/database.js';
import { erase, forget } from '../memory/forget.js';
import type { Author } from '../memory/revisions.js';
import type { Work } from '../store/write.js';

/** Forgets a memory and blanks its words. Its tombstone, which holds only hashes, bars its return. */
export async function purge(work: Work, memory: Rows.Memory, by: Author): Promise<void> {
  await erase(work, await forget(work, memory, by));
}

/** Leaves nothing of a memory, not even a tombstone, so that one like it may be written again. */
export async function discard(work: Work, memory: Rows.Memory, by: Author): Promise<void> {
  const { tx } = work;
  await purge(work, memory, by);
  const where = { memoryId: memory.id };
  await tx.tombstone.deleteMany({ where });
  await tx.experience.deleteMany({ where });
  await tx.hotEntry.deleteMany({ where });
  await tx.policyCheck.deleteMany({ where });
  await tx.procedureFile.deleteMany({ where });
  await tx.memory.deleteMany({ where: { id: memory.id } });
}

/** A proposal that is left with no evidence loses its words and its place in the queue. A rule made from it stands. */
export async function withdrawEvidence(
  { tx, now }: Work,
  org: string,
  which: Prisma.ProposalEvidenceWhereInput,
): Promise<void> {
  const backed = await tx.proposal.findMany({
    select: { id: true },
    where: { org, evidence: { some: which } },
  });
  await tx.proposalEvidence.deleteMany({ where: { ...which, proposal: { org } } });
  const bare = {
    id: { in: backed.map(({ id }) => id) },
    evidence: { none: {} },
    status: { not: 'approved' } as const,
  };
  await tx.decision.updateMany({
    where: { proposal: bare },
    data: { text: null, reason: null, choices: {} },
  });
  await tx.proposal.updateMany({ where: bare, data: { text: '', terms: [], paths: [], reason: null } });
  await tx.proposal.updateMany({
    where: { ...bare, status: 'pending' },
    data: { status: 'expired', reason: 'Its evidence was erased.', decidedAt: now },
  });
}

import type { Work } from '../store/write.js';

const NO_WORDS = { text: '', terms: [], paths: [] };

/** Takes a forgotten memory's words out of the proposals that copied them, and out of the queue. */
export async function withdrawProposals({ tx, now }: Work, memoryId: string): Promise<void> {
  await tx.proposal.updateMany({
    where: { memoryId, status: 'pending' },
    data: { status: 'expired', reason: `${memoryId} was forgotten.`, decidedAt: now },
  });
  await tx.proposal.updateMany({ where: { memoryId }, data: NO_WORDS });
}

/** Blanks what proposals and decisions hold of a rule that is erased. */
export async function eraseProposals({ tx }: Work, memoryId: string): Promise<void> {
  await tx.decision.updateMany({
    where: { proposal: { ruleId: memoryId } },
    data: { text: null, reason: null, choices: {} },
  });
  await tx.proposal.updateMany({ where: { ruleId: memoryId }, data: { ...NO_WORDS, reason: null } });
}

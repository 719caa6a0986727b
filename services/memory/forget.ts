import { Prisma, type Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import type { Memory } from '../../domain/memory/memory.js';
import type { Store } from '../store/deps.js';
import type { Caller, Work } from '../store/write.js';
import { authorOf, changeMemory, lockMemory, refuseClashingRule, requireEditor } from './change.js';
import { statusBefore } from './confirm.js';
import { retire } from './contest.js';
import { reconcile } from './merge.js';
import { isLive } from './read.js';
import { type Author, noteChange, revise } from './revisions.js';
import { requestScrub } from './scrub.js';
import { setStatus } from './status.js';
import { layTombstone } from './tombstones.js';
import { BLANK } from './views.js';

/** Hides a memory at once and bars its return. The audit erases its text later, or `purge` does now. */
export function forgetMemory(deps: Store, caller: Caller, id: string, purge = false): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    requireEditor(caller, memory);
    const row = await forget(work, memory, authorOf(caller, 'Forgotten'));
    return purge ? erase(work, row) : row;
  });
}

export async function forget(work: Work, stale: Rows.Memory, by: Author): Promise<Rows.Memory> {
  const memory = await lockMemory(work, stale, by);
  if (memory.status === 'forgotten') return memory;
  await layTombstone(work, memory);
  await withdrawProposals(work, memory.id);
  const row = await retire(work, memory, { status: 'forgotten', forgottenAt: work.now }, by);
  for (const twin of await mergedInto(work, memory)) await forget(work, twin, by);
  await noteChange(work, by.actor, 'forget', row);
  return row;
}

/** Brings back what was archived, superseded or forgotten. Of one whose text is erased, it only lifts the tombstone. */
export function restoreMemory(deps: Store, caller: Caller, id: string): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    if (isLive(memory))
      throw new Refusal('INVALID', `${id} is ${memory.status}, so there is nothing to restore.`);
    const by = authorOf(caller, 'Restored');
    if (memory.status === 'forgotten') return unforget(work, memory, by);
    return setStatus(work, memory, await statusBefore(work, memory), by);
  });
}

async function unforget(work: Work, memory: Rows.Memory, by: Author): Promise<Rows.Memory> {
  await work.tx.tombstone.deleteMany({ where: { memoryId: memory.id } });
  for (const twin of await mergedInto(work, memory))
    if (twin.status === 'forgotten') await unforget(work, twin, by);
  if (memory.erasedAt) return revise(work, memory, {}, { ...by, reason: 'Tombstone lifted' });
  const before = await work.tx.revision.findFirstOrThrow({
    where: { memoryId: memory.id, status: { not: 'forgotten' } },
    orderBy: { number: 'desc' },
  });
  if (isLive(before)) await refuseClashingRule(work, memory, memory.text);
  const row = await revise(work, memory, { status: before.status, forgottenAt: null }, by);
  return isLive(row) ? reconcile(work, row, by) : row;
}

/** They say the same, so they are forgotten, erased and restored with it. */
function mergedInto({ tx }: Work, { org, id }: Rows.Memory): Promise<Rows.Memory[]> {
  return tx.memory.findMany({ where: { org, mergedInto: id } });
}

/** Blanks a forgotten memory's words wherever they were copied. This is the one exception to append-only. */
export async function erase(work: Work, memory: Rows.Memory): Promise<Rows.Memory> {
  const { tx, now } = work;
  const { id, org, signature } = memory;
  for (const twin of await mergedInto(work, memory)) if (twin.status === 'forgotten') await erase(work, twin);
  const where = { memoryId: id };
  // A review or failure may have been recorded, still incomplete, before it became this memory.
  const told = await tx.experience.findMany({ where: { ...where, kind: { startsWith: 'resolved-' } } });
  await tx.experience.updateMany({
    where: { org, memoryId: null, summary: { in: told.map(({ summary }) => summary) } },
    data: { summary: '', evidence: {} },
  });
  await tx.revision.updateMany({ where, data: { text: '', reason: 'Erased' } });
  await tx.experience.updateMany({ where, data: { summary: '', evidence: {} } });
  await tx.delivery.updateMany({ where, data: { why: '' } });
  await tx.logFinding.deleteMany({ where });
  await tx.policyCheck.deleteMany({ where });
  await tx.hotEntry.deleteMany({ where: { org, ...where } });
  await eraseProposals(work, id);
  await requestScrub(tx);
  if (signature) await dropEvidence(work, memory, signature);
  return tx.memory.update({ where: { id }, data: { ...BLANK, fix: Prisma.DbNull, erasedAt: now } });
}

/** Deletes what was observed for a lesson, and lets the actions that it alone cited expire like any other. */
async function dropEvidence({ tx }: Work, { id, org }: Rows.Memory, signature: string): Promise<void> {
  const sources = await tx.source.findMany({ where: { memoryId: id, type: 'task' } });
  const taskIds = sources.map(({ ref }) => ref);
  await tx.observation.deleteMany({
    where: { org, OR: [{ signature }, { family: signature }], taskId: { in: taskIds } },
  });
  await tx.$executeRaw`
    UPDATE "Action" a SET cited = false WHERE org = ${org} AND "taskId" = ANY(${taskIds}::text[]) AND cited AND NOT EXISTS (
      SELECT 1 FROM "Memory" m JOIN "Source" s ON s."memoryId" = m.id AND s.type = 'task' AND s.ref = a."taskId"
      LEFT JOIN "Observation" o ON o.org = m.org AND o."taskId" = s.ref AND m.signature IN (o.signature, o.family)
      WHERE m.org = ${org} AND m.id <> ${id} AND m."erasedAt" IS NULL
        AND (m.signature = ${signature} OR o.detail -> 'positions' @> to_jsonb(a.position)))`;
}

const NO_WORDS = { text: '', terms: [], paths: [] };

/** Takes a forgotten memory's words out of the proposals that copied them, and out of the queue. */
async function withdrawProposals({ tx, now }: Work, memoryId: string): Promise<void> {
  await tx.proposal.updateMany({
    where: { memoryId, status: 'pending' },
    data: { status: 'expired', reason: `${memoryId} was forgotten.`, decidedAt: now },
  });
  await tx.proposal.updateMany({ where: { memoryId }, data: NO_WORDS });
}

/** Blanks what proposals and decisions hold of a rule that is erased. */
async function eraseProposals({ tx }: Work, memoryId: string): Promise<void> {
  await tx.decision.updateMany({
    where: { proposal: { ruleId: memoryId } },
    data: { text: null, reason: null, choices: {} },
  });
  await tx.proposal.updateMany({ where: { ruleId: memoryId }, data: { ...NO_WORDS, reason: null } });
}

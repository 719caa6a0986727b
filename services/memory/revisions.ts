import { isDeepStrictEqual } from 'node:util';
import type { Prisma, Rows } from '../../adapters/database/database.js';
import type { SourceType } from '../../domain/memory/memory.js';
import { redact } from '../../domain/text/redact.js';
import type { Work } from '../store/write.js';

export interface Why {
  actor: string;
  reason: string;
}

/** Who changes a memory and why, and on what authority. */
export interface Author extends Why {
  sourceType: SourceType;
}

/** Changes a memory and records who did, when and why. The caller holds its scope's lock. */
export async function revise(
  work: Work,
  { id }: Rows.Memory,
  change: Prisma.MemoryUpdateInput,
  why: Why,
): Promise<Rows.Memory> {
  const row = await work.tx.memory.update({
    where: { id },
    data: {
      ...change,
      ...(change.text !== undefined && { mergePending: true }),
      revision: { increment: 1 },
      updatedAt: work.now,
    },
  });
  await recordRevision(work, row, why);
  return row;
}

export async function recordRevision(
  { tx, now, revised }: Work,
  { id, revision, text, status }: Rows.Memory,
  { actor, reason }: Why,
): Promise<void> {
  revised?.add(id);
  await tx.revision.createMany({
    data: { memoryId: id, number: revision, text, status, actor, reason: redact(reason), createdAt: now },
  });
}

/** Whether every field that `change` gives is already so. */
export function isUnchanged(memory: Rows.Memory, change: object): boolean {
  const stored = new Map(Object.entries(memory));
  const given = Object.entries<unknown>(JSON.parse(JSON.stringify(change)));
  return given.every(([field, value]) => isDeepStrictEqual(stored.get(field), value));
}

import type { Ref } from '../../domain/workflow-contract.js';
import { hashName, type Keyholder } from '../memory/tombstones.js';

/** An id can name a customer and is easy to guess, so only a keyed hash of it outlives the task. */
const traceOf = (tombstoneKey: string, { org, id }: Ref): { org: string; idHash: string } => ({
  org,
  idHash: hashName(tombstoneKey, JSON.stringify([org, id])),
});

export async function markErased({ tx, tombstoneKey }: Keyholder, org: string, ids: string[]): Promise<void> {
  const data = ids.map((id) => traceOf(tombstoneKey, { org, id }));
  await tx.erasedTask.createMany({ data, skipDuplicates: true });
}

export async function wasErased({ tx, tombstoneKey }: Keyholder, ref: Ref): Promise<boolean> {
  return (await tx.erasedTask.count({ where: traceOf(tombstoneKey, ref) })) > 0;
}

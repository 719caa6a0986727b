import { sha256 } from '../../adapters/crypto.js';
import type { Queries } from '../../adapters/database/database.js';
import type { Ref } from '../../domain/workflow-contract.js';

/** An id can name a customer, so only its hash outlives the task. */
const traceOf = ({ org, id }: Ref): { org: string; idHash: string } => ({
  org,
  idHash: sha256(JSON.stringify([org, id])),
});

export async function markErased(tx: Queries, org: string, ids: string[]): Promise<void> {
  await tx.erasedTask.createMany({ data: ids.map((id) => traceOf({ org, id })), skipDuplicates: true });
}

export async function wasErased(queries: Queries, ref: Ref): Promise<boolean> {
  return (await queries.erasedTask.count({ where: traceOf(ref) })) > 0;
}

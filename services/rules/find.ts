import type { Queries, Rows } from '../../adapters/database/database.js';
import { notFound } from '../../domain/errors.js';
import type { Ref } from '../../domain/workflow-contract.js';

export const RULE_SCOPE = 'org';

export type RuleRow = Rows.Memory & { step: string };

export async function findRule(queries: Queries, { org, id }: Ref): Promise<RuleRow> {
  const row = await queries.memory.findFirst({ where: { org, id, kind: 'rule' } });
  if (!row?.step) throw notFound('rule', id);
  return { ...row, step: row.step };
}

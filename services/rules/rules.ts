import type { Queries, Rows } from '../../adapters/database/database.js';
import { notFound, Refusal } from '../../domain/errors.js';
import type { SimilarRule } from '../../domain/rules/proposal.js';
import type { Settlement } from '../../domain/rules/rule.js';
import { similarRules } from '../../domain/rules/similarity.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { LIVE } from '../memory/read.js';

export const RULE_SCOPE = 'org';

export interface Place {
  org: string;
  step: string;
  project?: string | null;
}

/** A step's rules, oldest first. Given a project, it leaves out those that are limited to another. */
export function rulesOf(queries: Queries, { org, step, project }: Place): Promise<Rows.Memory[]> {
  return queries.memory.findMany({
    where: { org, step, kind: 'rule', ...LIVE, ...(project && { OR: [{ project: null }, { project }] }) },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
}

export type RuleRow = Rows.Memory & { step: string };

export async function findRule(queries: Queries, { org, id }: Ref): Promise<RuleRow> {
  const row = await queries.memory.findFirst({ where: { org, id, kind: 'rule' } });
  if (!row?.step) throw notFound('rule', id);
  return { ...row, step: row.step };
}

interface Newcomer extends Place, Settlement {
  text: string;
  /** Its own id, if it is an edit. */
  id?: string;
}

/** The rule that stands in a newcomer's way, unless the reviewer has settled that. */
export async function clashOf(queries: Queries, newcomer: Newcomer): Promise<SimilarRule | undefined> {
  const { step, text, replaces, keepBoth } = newcomer;
  const others = (await rulesOf(queries, newcomer)).filter(({ id }) => id !== newcomer.id);
  if (replaces && !others.some(({ id }) => id === replaces))
    throw new Refusal('INVALID', `replaces: ${replaces} is not another current rule of the step ${step}`);
  if (keepBoth) return undefined;
  const staying = others.filter(({ id }) => id !== replaces);
  return similarRules(text, staying).find(({ clash }) => clash);
}

export function clashRefusal({ step, text }: Newcomer, rule: SimilarRule): Refusal {
  const details = { existingId: rule.id, similarity: rule.similarity, existingText: rule.text, text, step };
  return rule.clash === 'CONFLICTING_RULE'
    ? new Refusal('CONFLICTING_RULE', `This contradicts ${rule.id}, a rule of the step ${step}.`, details)
    : new Refusal(
        'NEAR_DUPLICATE',
        `The step ${step} already has a rule much like this: ${rule.id}.`,
        details,
      );
}

export async function refuseClash(queries: Queries, newcomer: Newcomer): Promise<void> {
  const rule = await clashOf(queries, newcomer);
  if (rule) throw clashRefusal(newcomer, rule);
}

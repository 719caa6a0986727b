import type { Queries, Rows } from '../../adapters/database/database.js';
import type { OneRule } from '../../domain/contract/rules.js';
import { renderLearnings } from '../../domain/rules/learnings-file.js';
import { redactionNotice } from '../../domain/rules/redaction-notice.js';
import { Rule } from '../../domain/rules/rule.js';
import { type RuleFilter, rulesMatching } from '../../domain/rules/search.js';
import type { Step } from '../../domain/rules/step.js';
import type { Ref } from '../../domain/workflow-contract.js';
import { keptBeside, LIVE } from '../memory/read.js';
import type { Place } from '../memory/rivals.js';
import { memoryViews } from '../memory/views.js';
import type { Deps } from '../store/deps.js';
import type { Caller } from '../store/write.js';
import { findRule } from './find.js';
import { describeStep } from './steps.js';

/** A step's rules, oldest first. Given a project, it leaves out those that are limited to another. */
function rulesOf(queries: Queries, { org, step, project }: Place): Promise<Rows.Memory[]> {
  return queries.memory.findMany({
    where: { org, step, kind: 'rule', ...LIVE, ...(project && { OR: [{ project: null }, { project }] }) },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
}

async function ruleViews(queries: Queries, rows: Rows.Memory[]): Promise<Rule[]> {
  const ids = { in: rows.map(({ id }) => id) };
  // By its sources, which still name the proposal once an approval is undone.
  const approved = await queries.$queryRaw<Pick<Rows.Proposal, 'id' | 'source' | 'ruleId'>[]>`
    SELECT p.id, p.source, s."memoryId" AS "ruleId" FROM "Source" s JOIN "Proposal" p ON p.id = s.ref
    WHERE s.type = 'proposal' AND s."memoryId" = ANY(${ids.in}::text[]) ORDER BY s.arrival`;
  const revisions = await queries.revision.findMany({ where: { memoryId: ids }, orderBy: { number: 'asc' } });
  const kept = await keptBeside(queries, rows);
  return (await memoryViews(queries, rows)).map((memory) => {
    const proposal = approved.find(({ ruleId }) => ruleId === memory.id);
    return Rule.parse({
      ...memory,
      source: proposal?.source ?? 'manual',
      proposalId: proposal?.id ?? null,
      notice: redactionNotice(memory.text),
      keptWith: kept.filter(({ keptWith }) => keptWith.includes(memory.id)),
      revisions: revisions
        .filter(({ memoryId }) => memoryId === memory.id)
        .map((revision) => ({
          ...revision,
          ...(memory.status === 'forgotten' && { text: '' }),
          createdAt: revision.createdAt.toISOString(),
        })),
    });
  });
}

export async function ruleInStep(queries: Queries, ref: Ref): Promise<OneRule> {
  const row = await findRule(queries, ref);
  const [rule] = await ruleViews(queries, [row]);
  return { rule: Rule.parse(rule), step: await describeStep(queries, ref.org, row.step) };
}

export function readRule({ db }: Pick<Deps, 'db'>, { org }: Caller, id: string): Promise<OneRule> {
  return ruleInStep(db.queries, { org, id });
}

export async function listRules(
  { db: { queries } }: Pick<Deps, 'db'>,
  { org }: Caller,
  step: string,
  { removed, ...filter }: RuleFilter & { removed?: boolean },
): Promise<{ step: Step; rules: Rule[] }> {
  const rows = removed
    ? await queries.memory.findMany({
        where: { org, step, kind: 'rule', status: { in: ['superseded', 'archived'] } },
        orderBy: { updatedAt: 'desc' },
      })
    : await rulesOf(queries, { org, step });
  return {
    step: await describeStep(queries, org, step),
    rules: await ruleViews(queries, rulesMatching(rows, filter)),
  };
}

export async function readLearnings(
  { db }: Pick<Deps, 'db'>,
  { org }: Caller,
  step: string,
  project?: string,
): Promise<string> {
  return renderLearnings(step, await rulesOf(db.queries, { org, step, project }));
}

import type { Queries, Rows } from '../../adapters/database/database.js';
import { Evidence, type ExpandedProposal, Proposal } from '../../domain/rules/proposal.js';
import { redactionNotice } from '../../domain/rules/redaction-notice.js';
import { WORTH_SHOWING } from '../../domain/rules/similarity.js';
import { unique } from '../../domain/tally.js';
import { workflowId } from '../../domain/workflow-contract.js';
import { type Rival, rivalsIn, rulesLike } from '../memory/rivals.js';

const SHOWN_EVIDENCE = 20;
const SHOWN_RULES = 5;

/** Proposals as callers see them. One whose rule is forgotten shows none of its words. */
export async function proposalViews(
  queries: Queries,
  installation: string,
  rows: Rows.Proposal[],
): Promise<Proposal[]> {
  const evidence = await queries.proposalEvidence.findMany({
    select: { proposalId: true, taskId: true },
    where: { proposalId: { in: rows.map(({ id }) => id) } },
    orderBy: { createdAt: 'asc' },
  });
  const forgotten = await queries.memory.findMany({
    select: { id: true },
    where: { id: { in: rows.flatMap(({ ruleId }) => ruleId ?? []) }, status: 'forgotten' },
  });
  return rows.map((row) =>
    Proposal.parse({
      ...row,
      notice: redactionNotice(row.text),
      ...(forgotten.some(({ id }) => id === row.ruleId) && {
        text: '',
        notice: null,
        reason: null,
        paths: [],
      }),
      workflowId: workflowId(installation, row.org, 'proposal', row.id),
      held: row.status === 'pending' && row.queuedAt === null,
      taskIds: unique(evidence.flatMap(({ proposalId, taskId }) => (proposalId === row.id && taskId) || [])),
      createdAt: row.createdAt.toISOString(),
      decidedAt: row.decidedAt?.toISOString() ?? null,
      reopenedAt: row.reopenedAt?.toISOString() ?? null,
    }),
  );
}

export async function proposalView(
  queries: Queries,
  installation: string,
  row: Rows.Proposal,
): Promise<Proposal> {
  return Proposal.parse((await proposalViews(queries, installation, [row]))[0]);
}

/** The proposals of one organisation, with all that a reviewer needs to decide them. */
export async function expandedViews(
  queries: Queries,
  installation: string,
  rows: Rows.Proposal[],
): Promise<ExpandedProposal[]> {
  const org = rows[0]?.org ?? '';
  const rulesByPlace = new Map<string, Rival[]>();
  const expanded: ExpandedProposal[] = [];
  for (const proposal of await proposalViews(queries, installation, rows)) {
    const { id, step, project, text } = proposal;
    const place = `${step}:${project ?? ''}`;
    const rules = rulesByPlace.get(place) ?? (await rivalsIn(queries, { org, step, project }));
    rulesByPlace.set(place, rules);
    const itsRule = proposal.status === 'approved' ? proposal.ruleId : null;
    const others = rules.filter((rule) => rule.id !== itsRule);
    expanded.push({
      ...proposal,
      evidence: await evidenceFor(queries, org, id, text !== ''),
      similarRules: rulesLike(proposal, others, WORTH_SHOWING).slice(0, SHOWN_RULES),
    });
  }
  return expanded;
}

async function evidenceFor(queries: Queries, org: string, id: string, quoted: boolean): Promise<Evidence[]> {
  const rows = await queries.$queryRaw<(Rows.ProposalEvidence & { quote: string | null })[]>`
    SELECT e.*, t.title AS "taskTitle",
      CASE WHEN starts_with(lower(f.text), lower(f.verdict)) THEN f.text
        ELSE coalesce(f.verdict || ': ' || f.text, g.text) END AS quote
    FROM "ProposalEvidence" e
    LEFT JOIN "Task" t ON t.org = ${org} AND t.id = e."taskId"
    LEFT JOIN "Feedback" f ON e.type = 'feedback' AND f.id = e.ref
    LEFT JOIN "Guidance" g ON e.type = 'guidance' AND g.id = e.ref
    WHERE e."proposalId" = ${id}
    ORDER BY e."byPerson" DESC, e."createdAt" DESC LIMIT ${SHOWN_EVIDENCE}`;
  return rows.map((row) =>
    Evidence.parse({ ...row, quote: quoted ? row.quote : null, createdAt: row.createdAt.toISOString() }),
  );
}

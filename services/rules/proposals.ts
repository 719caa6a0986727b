import { newId } from '../../adapters/crypto.js';
import { lock, type Queries, type Rows } from '../../adapters/database/database.js';
import { pageOf } from '../../domain/contract/paging.js';
import type { ProposalFilter } from '../../domain/contract/rules.js';
import { notFound } from '../../domain/errors.js';
import { type NewProposal, Proposal } from '../../domain/rules/proposal.js';
import { nearDuplicateOf } from '../../domain/rules/similarity.js';
import { unique } from '../../domain/tally.js';
import { redact } from '../../domain/text/redact.js';
import { type Ref, workflowId } from '../../domain/workflow-contract.js';
import type { Deps } from '../deps.js';
import { refuseIfForgotten } from '../memory/tombstones.js';
import { hashText } from '../memory/wording.js';
import { newestFirst } from '../newest-first.js';
import { enqueue } from '../outbox/enqueue.js';
import { findOwnTask } from '../tasks/rows.js';
import { type Caller, write } from '../write.js';
import { RULE_SCOPE, rulesOf } from './rules.js';

export function proposalView(installation: string, row: Rows.Proposal): Proposal {
  return Proposal.parse({
    ...row,
    workflowId: workflowId(installation, row.org, 'proposal', row.id),
    createdAt: row.createdAt.toISOString(),
    decidedAt: row.decidedAt?.toISOString() ?? null,
  });
}

export async function findProposal(
  queries: Queries,
  { org, id }: Ref,
): Promise<Rows.Proposal & { decision: Rows.Decision | null }> {
  const row = await queries.proposal.findFirst({ where: { org, id }, include: { decision: true } });
  if (!row) throw notFound('proposal', id);
  return row;
}

export async function readProposal(
  { db, installation }: Deps,
  { org }: Caller,
  id: string,
): Promise<Proposal> {
  return proposalView(installation, await findProposal(db.queries, { org, id }));
}

export async function listProposals(
  { db, installation }: Deps,
  { org }: Caller,
  { status, cursor, limit }: ProposalFilter,
): Promise<{ proposals: Proposal[]; nextCursor: string | null }> {
  const { where, orderBy, cursorOf } = newestFirst(cursor);
  const found = await db.queries.proposal.findMany({
    where: { org, status, ...where },
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  return { proposals: rows.map((row) => proposalView(installation, row)), nextCursor };
}

/** Asks a reviewer for a rule. Proposing what is already waiting adds the task to its evidence. */
export function propose(
  deps: Deps,
  caller: Caller,
  { step, taskId, ...request }: NewProposal,
): Promise<Proposal> {
  const { org } = caller;
  const text = redact(request.text);
  const textHash = hashText(text);
  const taskIds = taskId ? [taskId] : [];
  return write(deps, caller, async (work) => {
    const { tx, now } = work;
    if (taskId) await findOwnTask(tx, caller, taskId);
    await lock(tx, 'proposals', org, step);
    await refuseIfForgotten(tx, { org, scopes: [RULE_SCOPE], text, key: null });

    const open = await tx.proposal.findFirst({ where: { org, step, textHash, status: 'pending' } });
    if (open) {
      const data = { taskIds: unique([...open.taskIds, ...taskIds]) };
      return proposalView(deps.installation, await tx.proposal.update({ where: { id: open.id }, data }));
    }
    const rule = nearDuplicateOf(text, await rulesOf(tx, org, step))?.existing;
    const state = rule ? { status: 'duplicate', ruleId: rule.id, decidedAt: now } : { status: 'pending' };
    const row = await tx.proposal.create({
      data: {
        id: newId('prop'),
        org,
        step,
        text,
        textHash,
        taskIds,
        proposer: caller.user,
        createdAt: now,
        ...state,
      },
    });
    if (!rule) await enqueue(work, { org, topic: 'proposal', subjectId: row.id });
    return proposalView(deps.installation, row);
  });
}

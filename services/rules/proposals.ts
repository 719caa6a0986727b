import { lock, type Queries, type Rows } from '../../adapters/database/database.js';
import { pageOf } from '../../domain/contract/paging.js';
import type { ProposalFilter, QueueFilter } from '../../domain/contract/rules.js';
import { notFound, Refusal } from '../../domain/errors.js';
import type { ExpandedProposal, Proposal } from '../../domain/rules/proposal.js';
import type { Ref } from '../../domain/workflow-contract.js';
import type { Deps } from '../store/deps.js';
import { newestFirst } from '../store/newest-first.js';
import type { Caller } from '../store/write.js';
import { expandedViews, proposalViews } from './proposal-views.js';

/** Those who make, repeat or decide an organisation's proposals take turns. */
export function lockProposals(tx: Queries, org: string): Promise<void> {
  return lock(tx, 'proposals', org);
}

export type ProposalRow = Rows.Proposal & { decision: Rows.Decision | null };

export async function findProposal(queries: Queries, { org, id }: Ref): Promise<ProposalRow> {
  const row = await queries.proposal.findFirst({ where: { org, id }, include: { decision: true } });
  if (!row) throw notFound('proposal', id);
  return row;
}

export async function readProposal(
  { db: { queries }, installation }: Pick<Deps, 'db' | 'installation'>,
  { org }: Caller,
  id: string,
): Promise<ExpandedProposal> {
  const rows = await queries.proposal.findMany({ where: { org, id } });
  const [proposal] = await expandedViews(queries, installation, rows);
  if (!proposal) throw notFound('proposal', id);
  return proposal;
}

export async function listProposals(
  { db: { queries }, installation }: Pick<Deps, 'db' | 'installation'>,
  { org }: Caller,
  { cursor, limit, closed, ...filter }: ProposalFilter,
): Promise<{ proposals: Proposal[]; nextCursor: string | null }> {
  const { where, orderBy, cursorOf } = newestFirst(cursor, closed ? 'decidedAt' : 'createdAt');
  const found = await queries.proposal.findMany({
    where: { org, ...filter, ...where, ...(closed && { decidedAt: { not: null } }) },
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  return { proposals: await proposalViews(queries, installation, rows), nextCursor };
}

/** Best evidence first, and of equals the one that has waited longest. */
export const RANKED = [{ weight: 'desc' as const }, { arrival: 'asc' as const }];

export async function readQueue(
  { db: { queries }, installation }: Pick<Deps, 'db' | 'installation'>,
  { org }: Caller,
  { cursor, limit, held, ...filter }: QueueFilter,
): Promise<{ proposals: ExpandedProposal[]; nextCursor: string | null; waiting: number; held: number }> {
  const [, weight, arrival] = /^(\d{1,9})-(\d{1,9})$/.exec(cursor ?? '')?.map(Number) ?? [];
  if (cursor !== undefined && arrival === undefined)
    throw new Refusal('INVALID', 'cursor: is not one that this list gave');
  const after = cursor && { OR: [{ weight: { lt: weight } }, { weight, arrival: { gt: arrival } }] };
  const undecided = { org, ...filter, status: 'pending' as const, decision: null };
  const queued = { ...undecided, queuedAt: { not: null } };
  const found = await queries.proposal.findMany({
    where: { ...(held ? undecided : queued), ...after },
    orderBy: RANKED,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, (row) => `${row.weight}-${row.arrival}`);
  return {
    proposals: await expandedViews(queries, installation, rows),
    nextCursor,
    waiting: await queries.proposal.count({ where: queued }),
    held: await queries.proposal.count({ where: { ...undecided, queuedAt: null } }),
  };
}

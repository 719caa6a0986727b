import { newId, sha256 } from '../../adapters/crypto.js';
import type { Prisma, Queries, Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { asksTheSame, topicsOf } from '../../domain/rules/paraphrase.js';
import type { Evidence, Origin, ProposalStatus } from '../../domain/rules/proposal.js';
import { weightOf } from '../../domain/rules/queue.js';
import { visible } from '../../domain/rules/rule.js';
import { covers } from '../../domain/rules/similarity.js';
import { projectScope } from '../../domain/scopes.js';
import { redact } from '../../domain/text/redact.js';
import { isLive } from '../memory/read.js';
import { refuseIfForgotten } from '../memory/tombstones.js';
import { hashText, lookupFor } from '../memory/wording.js';
import type { Deps } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import type { Work } from '../store/write.js';
import { hasRoom } from './cap.js';
import { RULE_SCOPE } from './find.js';
import { lockProposals } from './proposals.js';

export interface NewEvidence extends Pick<Evidence, 'type' | 'ref' | 'author' | 'byPerson'> {
  taskId?: string;
  /** What makes it the same evidence when it comes again. By default its `ref`. */
  identity?: string;
}

export interface Submission {
  org: string;
  step: string;
  text: string;
  project?: string;
  paths?: string[];
  agentType?: string;
  proposer: string;
  origin: Origin;
  /** By default the proposal's own run: `self-improver:<its id>`. */
  source?: string;
  memoryId?: string;
  evidence: NewEvidence[];
  /** An earlier proposal that it is known to repeat, whatever its words. */
  repeats?: string;
}

/** The one way into the queue. A repeat adds its evidence to the earlier proposal. It refuses before it writes. */
export async function submit(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  given: Submission,
): Promise<Rows.Proposal> {
  const submission = { ...given, text: redact(visible(given.text)), paths: given.paths?.map(redact) ?? [] };
  const { org, text, project, origin } = submission;
  if (text === '') throw new Refusal('INVALID', 'text: must not be empty');
  await lockProposals(work.tx, org);
  // What a project has forgotten as a lesson does not return to it as a machine's proposal.
  const scopes = [RULE_SCOPE, ...(project && origin !== 'person' ? [projectScope(project)] : [])];
  await refuseIfForgotten(work, { org, scopes, project, text, key: null });

  const proposal = await proposalFor(deps, work, submission);
  const { count } = await addEvidence(work, proposal, submission.evidence);
  if (count === 0) return proposal;
  const weight = weightOf(await work.tx.proposalEvidence.findMany({ where: { proposalId: proposal.id } }));
  const update = (change: Prisma.ProposalUpdateInput): Promise<Rows.Proposal> =>
    work.tx.proposal.update({ where: { id: proposal.id }, data: { weight, ...change } });

  const held = proposal.status === 'pending' && proposal.queuedAt === null;
  const vouched = held && submission.evidence.some(({ byPerson }) => byPerson);
  if (proposal.status !== 'expired' && !vouched) return update({});
  // New evidence reopens an expired proposal, and a person's lets a held one in on their share of the queue.
  const queuedAt = (await hasRoom(deps, work, org, origin)) ? work.now : null;
  await enqueue(work, { org, topic: 'proposal', subjectId: proposal.id });
  return update({ status: 'pending', openedAt: work.now, queuedAt, decidedAt: null });
}

async function earlierProposals(tx: Queries, submission: Submission): Promise<Rows.Proposal[]> {
  const { org, step, text, project, origin, repeats } = submission;
  const own = topicsOf(text);
  // Comparing is slow, so Postgres first leaves out those that share few terms.
  const candidates = await tx.$queryRaw<Rows.Proposal[]>`
    SELECT * FROM "Proposal"
    WHERE org = ${org} AND text <> '' AND (id = ${repeats ?? ''} OR (
      (step = ${step} OR (status = 'rejected' AND "ruleId" IS NULL))
      AND 2 * (SELECT count(*) FROM unnest(terms) term WHERE term = ANY(${own}::text[]))
        >= least(cardinality(terms), ${own.length}::int)))
    ORDER BY arrival`;
  const concerns = (earlier: Rows.Proposal): boolean => {
    if (earlier.status !== 'rejected') return covers(earlier, submission);
    // A machine does not get past a rejection by naming another step or other limits.
    const otherProject = earlier.project !== null && project !== undefined && earlier.project !== project;
    return !otherProject && (earlier.step === step || origin !== 'person');
  };
  return candidates.filter(
    (earlier) => earlier.id === repeats || (concerns(earlier) && asksTheSame(text, earlier.text)),
  );
}

/** The proposal that answers a submission: an earlier one if it can, else a new one. */
async function proposalFor(
  deps: Pick<Deps, 'policy'>,
  work: Work,
  submission: Submission,
): Promise<Rows.Proposal> {
  const { org, step, text, origin } = submission;
  const earlier = await earlierProposals(work.tx, submission);
  const earlierThat = (status: string, ruleId: string | null = null): Rows.Proposal | undefined =>
    earlier.find((proposal) => proposal.status === status && proposal.ruleId === ruleId);
  const closedOver = async (
    rule: Rows.Memory,
    status: ProposalStatus,
    reason?: string,
  ): Promise<Rows.Proposal> =>
    earlierThat(status, rule.id) ??
    create(work, submission, { status, reason, ruleId: rule.id, decidedAt: work.now });

  // A rule also answers for the proposal that it was approved from, in whatever words it now stands.
  const answered = earlier.flatMap(({ ruleId }) => ruleId ?? []);
  const candidates = await work.tx.memory.findMany({
    where: { org, kind: 'rule', status: { not: 'forgotten' }, OR: [{ step }, { id: { in: answered } }] },
  });
  const [[key], textHash] = [lookupFor(text), hashText(text)];
  const says = (rule: Rows.Memory): boolean =>
    (rule.lookup[0] === key || rule.textHash === textHash) && asksTheSame(text, rule.text);
  const rules = candidates.filter(
    (rule) => answered.includes(rule.id) || (covers(rule, submission) && says(rule)),
  );
  const current = rules.find(isLive);
  if (current) return closedOver(current, 'duplicate');
  const known = earlierThat('pending') ?? earlierThat('rejected');
  if (known) return known;
  const [removed] = rules;
  if (removed && origin !== 'person')
    return closedOver(removed, 'rejected', `A reviewer removed this rule as ${removed.id}.`);
  return earlierThat('expired') ?? start(deps, work, submission);
}

async function start(deps: Pick<Deps, 'policy'>, work: Work, submission: Submission): Promise<Rows.Proposal> {
  const { org, origin } = submission;
  const queuedAt = (await hasRoom(deps, work, org, origin)) ? work.now : null;
  const row = await create(work, submission, { status: 'pending', queuedAt });
  await enqueue(work, { org, topic: 'proposal', subjectId: row.id });
  return row;
}

function create(
  { tx, now }: Work,
  { org, step, text, project, paths, agentType, proposer, origin, source, memoryId }: Submission,
  state: Pick<Prisma.ProposalCreateInput, 'status' | 'ruleId' | 'reason' | 'queuedAt' | 'decidedAt'>,
): Promise<Rows.Proposal> {
  const id = newId('prop');
  return tx.proposal.create({
    data: {
      ...{ id, org, step, text, project, paths, agentType, proposer, origin, memoryId },
      source: source ?? `self-improver:${id}`,
      terms: topicsOf(text),
      createdAt: now,
      openedAt: now,
      ...state,
    },
  });
}

function addEvidence(
  { tx, now }: Work,
  { id }: Rows.Proposal,
  evidence: NewEvidence[],
): Promise<{ count: number }> {
  const data = evidence.map(({ identity, ...item }) => ({
    ...item,
    proposalId: id,
    key: sha256(JSON.stringify([item.type, identity ?? item.ref, item.taskId, item.byPerson])),
    createdAt: now,
  }));
  return tx.proposalEvidence.createMany({ data, skipDuplicates: true });
}

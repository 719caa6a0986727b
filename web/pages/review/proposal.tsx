import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Client } from '../../../clients/typescript/client.js';
import { LessonloopError } from '../../../clients/typescript/error.js';
import type { Evidence, ExpandedProposal, Origin, Proposal, Review } from '../../../domain/rules/proposal.js';
import type { Settlement } from '../../../domain/rules/rule.js';
import { useChange, useRead } from '../../server/queries.js';
import { Button } from '../../ui/controls.js';
import { openEditor } from '../../ui/dialog.js';
import { pageOf, words } from '../../ui/format.js';
import { useKeys } from '../../ui/keys.js';
import { Page, RunLink } from '../../ui/page.js';
import { Loaded, Warning } from '../../ui/states.js';
import { Badge, Limits, Text, Time } from '../../ui/text.js';
import { toast } from '../../ui/toasts.js';
import { Neighbours, Refused } from '../learnings/clash.js';
import { StepWarnings } from '../learnings/overgrown.js';
import { Deciding } from '../learnings/refine.js';
import { toastRule } from '../learnings/saved.js';
import { EditProposal, RejectProposal } from './editors.js';
import { Reopen, undoDecisions } from './reopen.js';

export const ORIGINS: Record<Origin, string> = {
  person: 'From a person',
  feedback: 'From feedback',
  'self-improver': 'From the self-improver',
  agent: 'From an agent',
  memory: 'From a proven memory',
  import: 'Imported',
};

const EVIDENCE: Record<Evidence['type'], string> = {
  proposal: 'Proposed',
  feedback: 'Feedback',
  guidance: 'Guidance',
  journal: 'Journal',
  use: 'Used with success',
  file: 'File',
};

export function ProposalPage({ id }: { id: string }): ReactNode {
  return (
    <Page title="Proposal" back={['/review', 'Review queue']}>
      <StepWarnings />
      <Loaded read={useRead('getProposal', { id })}>
        {({ proposal }) => <ProposalView proposal={proposal} />}
      </Loaded>
    </Page>
  );
}

export function ProposalView({ proposal }: { proposal: ExpandedProposal }): ReactNode {
  const { text, step, origin, evidence, similarRules, status, notice, reason } = proposal;
  return (
    <article className="card proposal" aria-label="Proposal">
      <div className="padded stack">
        <p className="meta">
          <Link href={pageOf('learnings', step)}>{step}</Link>
          <span>{ORIGINS[origin]}</span>
          <Time at={proposal.createdAt} />
          <RunLink compact workflowId={proposal.workflowId} />
        </p>
        <p className="headline" aria-live="polite">
          <Text>{text || '(forgotten)'}</Text>
        </p>
        <Limits of={proposal} />
        {notice && <Warning>{notice}</Warning>}
        {status === 'pending' && reason && <Warning>{reason}</Warning>}
        {status === 'pending' ? (
          <Deciding value={proposal.id}>
            <Decide proposal={proposal} />
          </Deciding>
        ) : (
          <div className="row spread">
            <Decided proposal={proposal} />
            <Reopen proposal={proposal} />
          </div>
        )}
      </div>
      <h2>Evidence</h2>
      <ul className="rows">
        {evidence.map((item) => (
          <EvidenceRow key={`${item.type} ${item.ref} ${item.taskId}`} item={item} />
        ))}
      </ul>
      <h2>Similar rules</h2>
      <ul className="rows">
        {similarRules.length === 0 && <li className="muted">No rule that it would meet is like it.</li>}
        {similarRules.map((rule) => (
          <li key={rule.id}>
            <Neighbours rule={rule} own={proposal} />
          </li>
        ))}
      </ul>
    </article>
  );
}

function EvidenceRow({ item }: { item: Evidence }): ReactNode {
  const { type, ref, quote, taskId, taskTitle, author, byPerson, createdAt } = item;
  const relayed = type === 'feedback' && !byPerson;
  return (
    <li>
      <div className="grow stack tight">
        <p className="meta">
          <strong>{EVIDENCE[type] ?? words(type)}</strong>
          <span>{relayed ? `passed on by an agent of ${author}, unverified` : author}</span>
          <Time at={createdAt} />
        </p>
        {quote && (
          <blockquote>
            <Text>{quote}</Text>
          </blockquote>
        )}
        {type === 'file' && (
          <p>
            <code>{ref}</code>
          </p>
        )}
        {taskId && <Link href={pageOf('tasks', taskId)}>{taskTitle ?? taskId}</Link>}
      </div>
    </li>
  );
}

export function Decided({ proposal }: { proposal: Proposal }): ReactNode {
  const { status, decidedBy, decidedAt, reason, ruleId } = proposal;
  return (
    <p className="meta">
      <Badge>{status}</Badge>
      {decidedBy && <span>by {decidedBy}</span>}
      {decidedAt && <Time at={decidedAt} />}
      {ruleId && (
        <Link href={pageOf('memories', ruleId)}>
          {status === 'approved' ? 'Its rule' : 'The rule that it repeats'}
        </Link>
      )}
      {reason && <Text>{reason}</Text>}
    </p>
  );
}

export async function review(client: Client, id: string, decision: Review): Promise<Proposal> {
  const { proposal } = await client.review({ id, ...decision }).catch((error) => {
    // The proposal is about to leave the queue, and an error shown in it would go too.
    if (error instanceof LessonloopError && error.code === 'ALREADY_DECIDED')
      toast({ text: error.message, failed: true });
    throw error;
  });
  const { status, ruleId } = proposal;
  // Its reviewer may have given it other words, or another step.
  const rule = ruleId ? (await client.getRule({ id: ruleId })).rule : undefined;
  const step = rule?.step ?? proposal.step;
  const results: Partial<Record<Proposal['status'], string>> = {
    approved: `Approved. It is now a rule of ${step}.`,
    duplicate: `Closed: ${step} already has this rule.`,
    pending: 'Your decision is stored, and applies as soon as its workflow hears of it.',
  };
  toastRule(results[status] ?? `${words(status)}.`, rule ?? { notice: null }, () => undoDecisions([id]));
  return proposal;
}

function Decide({ proposal }: { proposal: Proposal }): ReactNode {
  const { id } = proposal;
  const approving = useChange(async (client, settlement: Settlement) => {
    await review(client, id, { decision: 'approve', ...settlement });
  });
  const [approve, edit, reject] = [
    () => approving.mutate({}),
    () => openEditor((close) => <EditProposal proposal={proposal} review={review} onClose={close} />),
    () => openEditor((close) => <RejectProposal proposal={proposal} review={review} onClose={close} />),
  ];
  const busy = approving.isPending;
  useKeys(busy ? {} : { a: approve, e: edit, r: reject });

  return (
    <>
      <div className="row">
        <Button look="primary" shortcut="a" busy={busy} onClick={approve}>
          Approve
        </Button>
        <Button shortcut="e" busy={busy} onClick={edit}>
          Edit
        </Button>
        <Button shortcut="r" busy={busy} onClick={reject}>
          Reject
        </Button>
      </div>
      <Refused change={approving} />
    </>
  );
}

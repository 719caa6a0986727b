import { Undo2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Client } from '../../../clients/typescript/client.js';
import type { ProposalResults } from '../../../domain/contract/rules.js';
import { REVIEW_BATCH } from '../../../domain/limits.js';
import type { Proposal, Review } from '../../../domain/rules/proposal.js';
import type { Settlement } from '../../../domain/rules/rule.js';
import { batches, tally } from '../../../domain/tally.js';
import { useChange, useRead } from '../../server/queries.js';
import { Button, Field, type Fields } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { Few } from '../../ui/few.js';
import { pageOf, plural } from '../../ui/format.js';
import { Card } from '../../ui/page.js';
import { Problem } from '../../ui/states.js';
import { Badge, Text } from '../../ui/text.js';
import { Refused } from '../learnings/clash.js';
import { Deciding } from '../learnings/refine.js';
import { decisionOn } from './editors.js';
import { review } from './proposal.js';
import { undoDecisions } from './reopen.js';

/** What came of one of several decisions. */
export interface Outcome {
  proposal: Proposal;
  result: Proposal['status'] | 'clashing' | 'refused' | 'decided since';
  note: string | null;
}

function outcomeOf(proposal: Proposal, reply: ProposalResults['results'][number]): Outcome {
  if ('error' in reply) {
    const { code, message } = reply.error;
    return code === 'NEAR_DUPLICATE' || code === 'CONFLICTING_RULE'
      ? { proposal, result: 'clashing', note: 'It clashes with a rule, and still waits.' }
      : { proposal, result: 'refused', note: message };
  }
  const { status, notice } = reply.proposal;
  const notes: Partial<Record<Proposal['status'], string | null>> = {
    approved: notice,
    duplicate: 'A rule already says this.',
    pending: 'Your decision is stored, and applies as soon as its workflow hears of it.',
  };
  return { proposal, result: status, note: notes[status] ?? null };
}

interface BulkProps {
  listed: Proposal[];
  ticked: Proposal[];
  onTick(proposals: Proposal[]): void;
  onOutcomes(outcomes: Outcome[]): void;
}

/** Ticks all that is listed, and decides what is ticked. */
export function BulkBar({ listed, ticked, onTick, onOutcomes }: BulkProps): ReactNode {
  const [asked, setAsked] = useState<Proposal[]>();
  async function decide(client: Client, proposals: Proposal[], decision: Review): Promise<void> {
    let outcomes: Outcome[] = [];
    for (const batch of batches(proposals, REVIEW_BATCH)) {
      const { results } = await client.reviewMany({ reviews: batch.map(({ id }) => ({ id, ...decision })) });
      outcomes = [...outcomes, ...batch.flatMap((one, i) => (results[i] ? outcomeOf(one, results[i]) : []))];
      onOutcomes(outcomes);
    }
    onTick([]);
  }
  const approving = useChange((client, proposals: Proposal[]) =>
    decide(client, proposals, { decision: 'approve' }),
  );
  const rejecting = useChange((client, field: Fields) =>
    decide(client, asked ?? [], { decision: 'reject', reason: field('reason') || undefined }),
  );
  const all = ticked.length === listed.length;
  return (
    <>
      <div className="card-head bulk" hidden={listed.length === 0 || approving.isPending}>
        <label className="row grow">
          <input type="checkbox" checked={all} onChange={() => onTick(all ? [] : listed)} />
          {all ? 'All' : 'Select all'} {listed.length}
        </label>
        {ticked.length > 0 && (
          <>
            <Button look="primary" onClick={() => approving.mutate(ticked)}>
              Approve {ticked.length}
            </Button>
            <Button onClick={() => setAsked(ticked)}>Reject {ticked.length}</Button>
          </>
        )}
      </div>
      {approving.isPending && (
        <p className="notice" aria-live="polite">
          Approving {plural(approving.variables.length, 'proposal')}…
        </p>
      )}
      <Problem error={approving.error} />
      {asked && (
        <FormDialog
          title={`Reject ${plural(asked.length, 'proposal')}`}
          submit="Reject"
          danger
          change={rejecting}
          onClose={() => setAsked(undefined)}
        >
          <p className="muted">If one is proposed again, it is rejected without asking you.</p>
          <Field label="Reason" hint="optional">
            <input name="reason" />
          </Field>
        </FormDialog>
      )}
    </>
  );
}

const isUndecided = ({ result }: Outcome): boolean =>
  ['clashing', 'refused', 'decided since'].includes(result);

/** One that was left waiting may have closed since: as its reviewer asked, or by another decision. */
function useCurrent(outcomes: Outcome[]): Outcome[] {
  const waits = ({ result }: Outcome): boolean => result === 'pending' || result === 'clashing';
  const closed = useRead(
    'listProposals',
    { closed: 'true', limit: 100 },
    { enabled: outcomes.some(waits) },
  ).data;
  return outcomes.map((outcome) => {
    const proposal = waits(outcome) && closed?.proposals.find(({ id }) => id === outcome.proposal.id);
    if (!proposal) return outcome;
    return outcome.result === 'pending'
      ? outcomeOf(proposal, { proposal })
      : { proposal, result: 'decided since', note: decisionOn(proposal) ?? null };
  });
}

interface OutcomesProps {
  of: Outcome[];
  onChange(outcomes: Outcome[]): void;
}

/** Each decision's own result. Those that need another look come first. */
export function Outcomes({ of: answered, onChange }: OutcomesProps): ReactNode {
  const of = useCurrent(answered);
  if (of.length === 0) return null;
  const decided = of.filter((outcome) => !isUndecided(outcome));
  const counts = tally(of, ({ result }) => result).map((same) => `${same.length} ${same[0].result}`);
  const undo = (): Promise<void> =>
    undoDecisions(decided.map(({ proposal }) => proposal.id)).then(() => onChange([]));
  const settle = (proposal: Proposal): void =>
    onChange(of.map((old) => (old.proposal.id === proposal.id ? outcomeOf(proposal, { proposal }) : old)));
  const actions = (
    <div className="row tight">
      {decided.length > 0 && (
        <Button icon={Undo2} onClick={undo}>
          Undo {decided.length}
        </Button>
      )}
      <Button look="quiet" icon={X} label="Dismiss the results" onClick={() => onChange([])} />
    </div>
  );
  const undecided = of.filter(isUndecided);
  return (
    <div className="outcomes" role="log" aria-label="Results">
      <Card title="Results" note={counts.join(', ')} action={actions}>
        <Few of={[...undecided, ...decided]} none="" shown={Math.max(3, undecided.length)}>
          {({ proposal, result, note }) => (
            <>
              <div className="grow">
                <Link className="plain two-lines" href={pageOf('proposals', proposal.id)}>
                  <Text>{proposal.text}</Text>
                </Link>
                {note && <p className="note">{note}</p>}
              </div>
              {result === 'clashing' ? (
                <Settle key={proposal.id} proposal={proposal} onSettled={settle} />
              ) : (
                <Badge>{result}</Badge>
              )}
            </>
          )}
        </Few>
      </Card>
    </div>
  );
}

/** Approves it again, by itself, which opens the dialog for its clash. */
function Settle({
  proposal,
  onSettled,
}: {
  proposal: Proposal;
  onSettled(proposal: Proposal): void;
}): ReactNode {
  const approving = useChange(async (client, settlement: Settlement) =>
    onSettled(await review(client, proposal.id, { decision: 'approve', ...settlement })),
  );
  return (
    <Deciding value={proposal.id}>
      <Refused change={approving} />
      <Button busy={approving.isPending} onClick={() => approving.mutate({})}>
        Settle
      </Button>
    </Deciding>
  );
}

// The dialogs in which a reviewer writes about a proposal. Open them with `openEditor`: the proposal may leave the queue.
import type { ReactNode } from 'react';
import type { Client } from '../../../clients/typescript/client.js';
import { LIVE_STATUSES } from '../../../domain/memory/memory.js';
import type { Proposal, Review } from '../../../domain/rules/proposal.js';
import { useChange, useRead } from '../../server/queries.js';
import { Field, type Fields } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { Deciding } from '../learnings/refine.js';
import { RuleDialog, type RuleDraft, ruleFields } from '../learnings/rule-dialog.js';
import { toastRule } from '../learnings/saved.js';

interface EditorProps {
  /** As it stood when the editor opened. */
  proposal: Proposal;
  review(client: Client, id: string, decision: Review): Promise<unknown>;
  onClose(): void;
}

const useCurrent = (proposal: Proposal): Proposal =>
  useRead('getProposal', { id: proposal.id }).data?.proposal ?? proposal;

export function decisionOn({ status, decidedBy, reason }: Proposal): string | undefined {
  if (status === 'pending') return undefined;
  if (status === 'duplicate') return 'This proposal was closed, since a rule already says it.';
  const said = reason ? `, saying “${reason}”` : '';
  return decidedBy ? `${decidedBy} ${status} this proposal${said}.` : `This proposal is ${status}.`;
}

/** If a colleague decides first, the draft can still reword the rule that they made, or become one. */
export function EditProposal({ proposal, review, onClose }: EditorProps): ReactNode {
  const current = useCurrent(proposal);
  const event = decisionOn(current);
  const made = useRead('expandMemory', { id: current.ruleId ?? '' }, { enabled: current.ruleId !== null });
  const rule = [made.data?.memory].find((memory) => memory && LIVE_STATUSES.includes(memory.status));
  const goOn = event && (rule ? 'Reword the rule to mine' : 'Add mine as a rule');

  const save = async (client: Client, { step, ...draft }: RuleDraft): Promise<unknown> => {
    if (!event) return review(client, proposal.id, { decision: 'approve', step, ...draft });
    const saved = await (rule
      ? client.editRule({ ...draft, id: rule.id, ifRevision: rule.revision })
      : client.addRule({ ...draft, step }));
    return toastRule('Rule saved.', saved.rule);
  };
  return (
    <Deciding value={proposal.id}>
      <RuleDialog
        title="Edit and approve"
        submit={goOn ?? 'Approve'}
        from={proposal}
        now={made.isLoading ? undefined : { fields: ruleFields(rule ?? proposal), event, goOn }}
        save={save}
        onClose={onClose}
      />
    </Deciding>
  );
}

export function RejectProposal({ proposal, review, onClose }: EditorProps): ReactNode {
  const event = decisionOn(useCurrent(proposal));
  const rejecting = useChange(async (client, field: Fields) => {
    await review(client, proposal.id, { decision: 'reject', reason: field('reason') || undefined });
  });
  return (
    <FormDialog
      title="Reject this proposal"
      submit="Reject"
      danger
      change={rejecting}
      now={{ fields: {}, event, final: event !== undefined }}
      onClose={onClose}
    >
      <p className="muted">If it is proposed again, it is rejected without asking you.</p>
      <Field label="Reason" hint="optional">
        <input name="reason" />
      </Field>
    </FormDialog>
  );
}

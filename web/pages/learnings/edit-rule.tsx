import type { ReactNode } from 'react';
import { LIVE_STATUSES } from '../../../domain/memory/memory.js';
import { useRead } from '../../server/queries.js';
import { lastEditor } from '../../ui/conflict.js';
import { Unlike } from '../../ui/text.js';
import { useRefinement } from './refine.js';
import { RuleDialog, ruleFields } from './rule-dialog.js';
import { toastRule } from './saved.js';

/** It reads the rule for itself, and so stays open when a colleague deletes that. */
export function EditRule({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const rule = useRead('expandMemory', { id }).data?.memory;
  const refinement = useRefinement();
  if (!rule?.step) return null;
  const by = lastEditor(rule);
  const live = LIVE_STATUSES.includes(rule.status);
  const deleted = { fields: {}, event: `${by} deleted this rule.`, goOn: 'Add mine as a new rule' };
  return (
    <RuleDialog
      title="Edit the rule"
      submit={live ? 'Save' : deleted.goOn}
      from={{ ...rule, step: rule.step }}
      fixedStep
      now={live ? { fields: ruleFields(rule), by } : deleted}
      onClose={refinement?.proposalId ? () => history.back() : onClose}
      save={async (client, { step, ...edit }) => {
        const saved = await (live
          ? client.editRule({ ...edit, id, ifRevision: rule.revision })
          : client.addRule({ ...edit, step }));
        const proposalId = refinement?.proposalId;
        if (!proposalId) return toastRule('Rule saved.', saved.rule);
        const reason = `The rule ${saved.rule.id} was refined instead.`;
        // As one of many, so that a colleague's earlier decision is an answer and no error.
        const { results } = await client.reviewMany({
          reviews: [{ id: proposalId, decision: 'reject', reason }],
        });
        const [refused] = results.flatMap((result) => ('error' in result ? result.error.message : []));
        toastRule(`Rule saved. ${refused ?? 'The proposal is closed.'}`, saved.rule);
      }}
    >
      {refinement && (
        <section className="stack tight" aria-label="New words">
          <p className="muted">
            Work in what is new here.{refinement.proposalId && ' Saving also closes the proposal.'}
          </p>
          <blockquote>
            <Unlike other={rule.text}>{refinement.words}</Unlike>
          </blockquote>
        </section>
      )}
    </RuleDialog>
  );
}

import { Context } from '@temporalio/activity';
import { releaseHeldProposals } from '../services/rules/cap.js';
import { closeProposal, loadProposal } from '../services/rules/promotion.js';
import { type ImproverRun, suggestRules } from '../services/rules/self-improver.js';
import { proposeUsefulMemories } from '../services/rules/useful-memories.js';
import type { Deps } from '../services/store/deps.js';
import { remind } from '../services/store/reminders.js';
import { activity } from './activity.js';

export type { ProposalProgress } from '../services/rules/promotion.js';

function currentRun(): ImproverRun {
  const { info, cancellationSignal: signal } = Context.current();
  const { workflowId = '', runId = '' } = info.workflowExecution ?? {};
  return { workflowId, runId, signal };
}

export const ruleActivities = (deps: Deps) => ({
  loadProposal: activity(deps, loadProposal),
  closeProposal: activity(deps, closeProposal),
  remind: activity(deps, remind),
  suggestRules: activity(deps, (_, org: string) => suggestRules(deps, org, currentRun())),
  proposeUsefulMemories: activity(deps, (_, org: string) => proposeUsefulMemories(deps, org, currentRun())),
  releaseHeldProposals: activity(deps, releaseHeldProposals),
});

import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { maybe, wordsUpTo } from '../parse.js';
import { Name } from '../scopes.js';
import { TaskId } from '../tasks/task.js';

/** The step whose rules every task gets. */
export const GLOBAL_STEP = 'global';

export const RuleText = wordsUpTo(LIMITS.ruleCharacters);

export const NewProposal = z.object({ step: Name, text: RuleText, taskId: maybe(TaskId) });
export type NewProposal = z.infer<typeof NewProposal>;

export const Review = z.object({
  decision: z.enum(['approve', 'reject']),
  text: maybe(RuleText),
  reason: maybe(wordsUpTo(1_000)),
});
export type Review = z.infer<typeof Review>;

export const ProposalStatus = z.enum(['pending', 'approved', 'rejected', 'expired', 'duplicate']);
export type ProposalStatus = z.infer<typeof ProposalStatus>;

export const Proposal = z.object({
  id: z.string(),
  status: ProposalStatus,
  workflowId: z.string(),
  step: z.string(),
  text: z.string(),
  proposer: z.string(),
  taskIds: z.array(z.string()),
  ruleId: z.string().nullable(),
  decidedBy: z.string().nullable(),
  reason: z.string().nullable(),
  createdAt: z.string(),
  decidedAt: z.string().nullable(),
});
export type Proposal = z.infer<typeof Proposal>;

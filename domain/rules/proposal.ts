import { z } from 'zod';
import { maybe } from '../parse.js';
import { Name } from '../scopes.js';
import { Paths, TaskId } from '../tasks/task.js';
import { Limits, Notice, Reason, RuleText, Settlement } from './rule.js';

/** The step whose rules every task gets. */
export const GLOBAL_STEP = 'global';

export const NewProposal = z.object({
  step: Name,
  text: RuleText,
  taskId: maybe(TaskId),
  project: maybe(Name).describe('Limits the rule to one project'),
  paths: maybe(Paths).describe('Limits the rule to these globs'),
});
export type NewProposal = z.infer<typeof NewProposal>;

/** What a reviewer may choose, besides the words, when approving. */
export const Choices = z.object({ step: maybe(Name), ...Limits.shape, ...Settlement.shape });
export type Choices = z.infer<typeof Choices>;

export const Decision = z.enum(['approve', 'reject']);
export type Decision = z.infer<typeof Decision>;

export const Review = Choices.extend({
  decision: Decision,
  text: maybe(RuleText),
  reason: maybe(Reason),
});
export type Review = z.infer<typeof Review>;

export const ProposalStatus = z.enum(['pending', 'approved', 'rejected', 'expired', 'duplicate']);
export type ProposalStatus = z.infer<typeof ProposalStatus>;

/** `feedback` is the self-improver's wording of what a person said, and `self-improver` of anything else. */
export const Origin = z.enum(['person', 'import', 'feedback', 'self-improver', 'memory', 'agent']);
export type Origin = z.infer<typeof Origin>;

export const Proposal = z.object({
  id: z.string(),
  status: ProposalStatus,
  workflowId: z.string(),
  step: z.string(),
  project: z.string().nullable(),
  paths: z.array(z.string()),
  text: z.string(),
  notice: Notice,
  proposer: z.string(),
  origin: Origin,
  source: z.string().describe('What its rule will show as its source'),
  weight: z.int().describe('Of its evidence. The queue is ranked by it'),
  held: z.boolean().describe('Pending, but kept out of the queue by the weekly cap'),
  taskIds: z.array(z.string()),
  ruleId: z.string().nullable(),
  decidedBy: z.string().nullable(),
  reason: z.string().nullable(),
  createdAt: z.string(),
  decidedAt: z.string().nullable(),
  reopenedAt: z.string().nullable(),
});
export type Proposal = z.infer<typeof Proposal>;

export const EvidenceType = z.enum(['proposal', 'feedback', 'guidance', 'journal', 'use', 'file']);
export type EvidenceType = z.infer<typeof EvidenceType>;

/** The evidence that the self-improver reads. */
export const RemarkType = EvidenceType.extract(['feedback', 'guidance', 'journal']);
export type RemarkType = z.infer<typeof RemarkType>;

export const Evidence = z.object({
  type: EvidenceType,
  ref: z.string().describe('The proposer, `file:line`, or the id of the feedback, guidance, task or memory'),
  taskId: z.string().nullable(),
  taskTitle: z.string().nullable(),
  author: z.string(),
  byPerson: z.boolean().describe("It came with a reviewer's token"),
  quote: z.string().nullable().describe('The words of the feedback or guidance'),
  createdAt: z.string(),
});
export type Evidence = z.infer<typeof Evidence>;

export const SimilarRule = z.object({
  id: z.string(),
  text: z.string(),
  similarity: z.number(),
  clash: z.enum(['NEAR_DUPLICATE', 'CONFLICTING_RULE']).nullable(),
});
export type SimilarRule = z.infer<typeof SimilarRule>;

export const NearRule = SimilarRule.extend({
  ...Proposal.pick({ step: true, project: true, paths: true }).shape,
  suspected: z.boolean().describe('The two may contradict, but that is not certain'),
  why: z.string().optional().describe("The model's reason for suspecting so"),
});
export type NearRule = z.infer<typeof NearRule>;

export const ExpandedProposal = Proposal.extend({
  evidence: z.array(Evidence).describe("People's first, then the latest"),
  similarRules: z.array(NearRule),
});
export type ExpandedProposal = z.infer<typeof ExpandedProposal>;

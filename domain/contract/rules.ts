import { z } from 'zod';
import { LIMITS } from '../limits.js';
import { maybe, wordsUpTo } from '../parse.js';
import { Pair } from '../rules/clash.js';
import { Applied, Procedure, SkillFolder } from '../rules/procedure.js';
import {
  ExpandedProposal,
  NewProposal,
  Origin,
  Proposal,
  ProposalStatus,
  Review,
} from '../rules/proposal.js';
import { NewRule, Reason, Reversion, Rule, RuleEdit } from '../rules/rule.js';
import { RuleFilter } from '../rules/search.js';
import { Step } from '../rules/step.js';
import { Name, Scope } from '../scopes.js';
import { batchOf, ItemError } from './batch.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

const AgentTypes = z.array(Name).max(LIMITS.batchItems);
const StepBinding = z.object({
  agentTypes: AgentTypes,
  ifAgentTypes: maybe(AgentTypes).describe('Refuse with 409 unless the step has these now'),
});
export type StepBinding = z.infer<typeof StepBinding>;

const BoundStep = z.object({
  step: Step,
  clashes: z.array(Pair).describe('Clashing rules that no task could get together before'),
});
export type BoundStep = z.infer<typeof BoundStep>;

const OneRule = z.object({ rule: Rule, step: Step.describe('As it now is, with any warning') });
export type OneRule = z.infer<typeof OneRule>;
const OneProposal = z.object({ proposal: Proposal });
const ProposalResults = z.object({ results: z.array(z.union([OneProposal, ItemError])) });
export type ProposalResults = z.infer<typeof ProposalResults>;

const Among = Paging.extend({ step: Name.optional(), origin: Origin.optional() });
export const ProposalFilter = Among.extend({
  status: ProposalStatus.optional(),
  closed: z.stringbool().optional().describe('Only those that no longer wait, the latest to close first'),
});
export type ProposalFilter = z.infer<typeof ProposalFilter>;
export const QueueFilter = Among.extend({
  held: z.stringbool().optional().describe('Include what the weekly cap holds back'),
});
export type QueueFilter = z.infer<typeof QueueFilter>;

export const ImportedRule = NewProposal.omit({ taskId: true }).extend({
  at: wordsUpTo(1_000).describe('`file:line`'),
});
export const BulkReview = Review.extend({ id: wordsUpTo(100) });

export const ProcedureFilter = Paging.extend({ scope: Scope.optional() });
export type ProcedureFilter = z.infer<typeof ProcedureFilter>;

export const ruleEndpoints = {
  listSteps: {
    method: 'GET',
    path: '/learnings',
    role: 'agent',
    summary: 'Every step, with its rule count, agent types and any warning',
    input: z.object({ agentType: Name.optional().describe('Only the steps that it gets') }),
    reply: z.object({ steps: z.array(Step) }),
  },
  getLearnings: {
    method: 'GET',
    path: '/learnings/:step.md',
    role: 'agent',
    summary: "A step's current rules as Markdown",
    input: z.object({ project: Name.optional().describe("Leave out other projects' rules") }),
    reply: z.string(),
  },
  listRules: {
    method: 'GET',
    path: '/learnings/:step/rules',
    role: 'agent',
    summary: "A step's rules, with their sources and revisions",
    input: RuleFilter.extend({ removed: z.stringbool().optional().describe('The removed ones instead') }),
    reply: z.object({ step: Step, rules: z.array(Rule) }),
  },
  bindStep: {
    method: 'PUT',
    path: '/learnings/:step/agent-types',
    role: 'reviewer',
    summary: 'Set the agent types whose tasks get a step',
    input: StepBinding,
    reply: BoundStep,
  },
  addRule: {
    method: 'POST',
    path: '/learnings/:step/rules',
    role: 'reviewer',
    summary: 'Add a rule to a step',
    input: NewRule.extend({ memoryId: maybe(wordsUpTo(100)).describe('The lesson that it is made of') }),
    reply: OneRule,
  },
  getRule: {
    method: 'GET',
    path: '/rules/:id',
    role: 'agent',
    summary: 'A rule, with its source and revisions',
    input: z.object({}),
    reply: OneRule,
  },
  editRule: {
    method: 'PATCH',
    path: '/rules/:id',
    role: 'reviewer',
    summary: 'Reword a rule, or change its limits',
    input: RuleEdit,
    reply: OneRule,
  },
  revertRule: {
    method: 'POST',
    path: '/rules/:id/revert',
    role: 'reviewer',
    summary: 'Give a rule the words of an earlier revision, or bring a removed one back',
    input: Reversion,
    reply: OneRule,
  },
  removeRule: {
    method: 'DELETE',
    path: '/rules/:id',
    role: 'reviewer',
    summary: 'Remove a rule from its step. It is kept for audit',
    input: z.object({ reason: maybe(Reason) }),
    reply: OneRule,
  },
  propose: {
    method: 'POST',
    path: '/proposals',
    role: 'agent',
    summary: 'Propose a rule',
    input: NewProposal,
    reply: OneProposal,
  },
  importRules: {
    method: 'POST',
    path: '/proposals/imports',
    role: 'agent',
    summary: 'Propose the rules found in a file: each {step, text, at, project?, paths?}',
    input: z.object({ rules: batchOf('rules') }),
    reply: ProposalResults,
  },
  listProposals: {
    method: 'GET',
    path: '/proposals',
    role: 'agent',
    summary: 'List proposals, newest first',
    input: ProposalFilter,
    reply: z.object({ proposals: z.array(Proposal), nextCursor: NextCursor }),
  },
  getQueue: {
    method: 'GET',
    path: '/proposals/queue',
    role: 'agent',
    summary: 'What waits for review, best evidence first',
    input: QueueFilter,
    reply: z.object({
      proposals: z.array(ExpandedProposal),
      nextCursor: NextCursor,
      waiting: z.int().describe('How many are in the queue'),
      held: z.int().describe('How many more the weekly cap holds back'),
    }),
  },
  getProposal: {
    method: 'GET',
    path: '/proposals/:id',
    role: 'agent',
    summary: 'A proposal, with its evidence and similar rules',
    input: z.object({}),
    reply: z.object({ proposal: ExpandedProposal }),
  },
  review: {
    method: 'POST',
    path: '/proposals/:id/review',
    role: 'reviewer',
    summary: 'Approve or reject a proposal',
    input: Review,
    reply: OneProposal,
  },
  reviewMany: {
    method: 'POST',
    path: '/proposals/reviews',
    role: 'reviewer',
    summary: 'Decide many proposals: each a review with its {id}',
    input: z.object({ reviews: batchOf('reviews') }),
    reply: ProposalResults,
  },
  reopenMany: {
    method: 'POST',
    path: '/proposals/reopenings',
    role: 'reviewer',
    summary: 'Put closed proposals back in the queue. Reopening an approved one removes its rule',
    input: z.object({ ids: z.array(wordsUpTo(100)).max(LIMITS.batchItems) }),
    reply: ProposalResults,
  },
  listProcedures: {
    method: 'GET',
    path: '/procedures',
    role: 'agent',
    summary: 'The title and description of each procedure',
    input: ProcedureFilter,
    reply: z.object({ procedures: z.array(Procedure), nextCursor: NextCursor }),
  },
  applyProcedures: {
    method: 'PUT',
    path: '/procedures',
    role: 'reviewer',
    summary: "Make a scope's procedures match a folder of SKILL.md files",
    input: SkillFolder,
    reply: z.object({ results: z.array(Applied) }),
  },
} as const satisfies Record<string, Endpoint>;

import { z } from 'zod';
import { Memory } from '../memory/memory.js';
import { NewProposal, Proposal, ProposalStatus, Review, RuleText } from '../rules/proposal.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

const OneProposal = z.object({ proposal: Proposal });

export const ProposalFilter = Paging.extend({ status: ProposalStatus.optional() });
export type ProposalFilter = z.infer<typeof ProposalFilter>;

export const ruleEndpoints = {
  addRule: {
    method: 'POST',
    path: '/learnings/:step/rules',
    role: 'reviewer',
    summary: 'Add a rule to a step',
    input: z.object({ text: RuleText }),
    reply: z.object({ rule: Memory }),
  },
  getLearnings: {
    method: 'GET',
    path: '/learnings/:step.md',
    role: 'agent',
    summary: "A step's current rules as Markdown",
    input: z.object({}),
    reply: z.string(),
  },
  propose: {
    method: 'POST',
    path: '/proposals',
    role: 'agent',
    summary: 'Propose a rule',
    input: NewProposal,
    reply: OneProposal,
  },
  listProposals: {
    method: 'GET',
    path: '/proposals',
    role: 'agent',
    summary: 'List proposals, newest first',
    input: ProposalFilter,
    reply: z.object({ proposals: z.array(Proposal), nextCursor: NextCursor }),
  },
  getProposal: {
    method: 'GET',
    path: '/proposals/:id',
    role: 'agent',
    summary: 'A proposal',
    input: z.object({}),
    reply: OneProposal,
  },
  review: {
    method: 'POST',
    path: '/proposals/:id/review',
    role: 'reviewer',
    summary: 'Approve or reject a proposal',
    input: Review,
    reply: OneProposal,
  },
} as const satisfies Record<string, Endpoint>;

import { ruleEndpoints as api } from '../../domain/contract/rules.js';
import { Name } from '../../domain/scopes.js';
import { listProposals, propose, readProposal } from '../../services/rules/proposals.js';
import { review } from '../../services/rules/review.js';
import { addRule, readLearnings } from '../../services/rules/rules.js';
import { param, type Route, route } from '../route.js';

export const ruleRoutes: Route[] = [
  route(
    api.addRule,
    async (deps, caller, { text }, { step }) => ({
      rule: await addRule(deps, caller, param('step', Name, step), text),
    }),
    () => 201,
  ),
  route(api.getLearnings, (deps, caller, _, { step }) =>
    readLearnings(deps, caller, param('step', Name, step)),
  ),
  route(api.propose, async (deps, caller, proposal) => ({ proposal: await propose(deps, caller, proposal) })),
  route(api.listProposals, listProposals),
  route(api.getProposal, async (deps, caller, _, { id }) => ({
    proposal: await readProposal(deps, caller, id),
  })),
  route(
    api.review,
    async (deps, caller, decision, { id }) => ({ proposal: await review(deps, caller, id, decision) }),
    ({ proposal }) => (proposal.status === 'pending' ? 202 : 200),
  ),
];

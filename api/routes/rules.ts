import { ruleEndpoints as api } from '../../domain/contract/rules.js';
import { Name } from '../../domain/scopes.js';
import { addRule, editRule, removeRule, revertRule } from '../../services/rules/edit.js';
import { applyProcedures, listProcedures } from '../../services/rules/procedures.js';
import { listProposals, readProposal, readQueue } from '../../services/rules/proposals.js';
import { importRules, propose } from '../../services/rules/propose.js';
import { listRules, readLearnings, readRule } from '../../services/rules/read.js';
import { reopenMany } from '../../services/rules/reopen.js';
import { review, reviewMany } from '../../services/rules/review.js';
import { bindStep, listSteps } from '../../services/rules/steps.js';
import { param, type Route, route } from '../route.js';

const named = (step: string): string => param('step', Name, step);

export const ruleRoutes: Route[] = [
  route(api.listSteps, async (deps, caller, { agentType }) => ({
    steps: await listSteps(deps, caller, agentType),
  })),
  route(api.getLearnings, (deps, caller, { project }, { step }) =>
    readLearnings(deps, caller, named(step), project),
  ),
  route(api.listRules, (deps, caller, filter, { step }) => listRules(deps, caller, named(step), filter)),
  route(api.bindStep, (deps, caller, binding, { step }) => bindStep(deps, caller, named(step), binding)),
  route(
    api.addRule,
    (deps, caller, rule, { step }) => addRule(deps, caller, named(step), rule),
    () => 201,
  ),
  route(api.getRule, (deps, caller, _, { id }) => readRule(deps, caller, id)),
  route(api.editRule, (deps, caller, edit, { id }) => editRule(deps, caller, id, edit)),
  route(api.revertRule, (deps, caller, reversion, { id }) => revertRule(deps, caller, id, reversion)),
  route(api.removeRule, (deps, caller, { reason }, { id }) => removeRule(deps, caller, id, reason)),

  route(api.propose, async (deps, caller, proposal) => ({ proposal: await propose(deps, caller, proposal) })),
  route(api.importRules, (deps, caller, { rules }) => importRules(deps, caller, rules)),
  route(api.listProposals, listProposals),
  route(api.getQueue, readQueue), // Before `/proposals/:id`, which would match it.
  route(api.getProposal, async (deps, caller, _, { id }) => ({
    proposal: await readProposal(deps, caller, id),
  })),
  route(
    api.review,
    async (deps, caller, decision, { id }) => ({ proposal: await review(deps, caller, id, decision) }),
    ({ proposal }) => (proposal.status === 'pending' ? 202 : 200),
  ),
  route(api.reviewMany, (deps, caller, { reviews }) => reviewMany(deps, caller, reviews)),
  route(api.reopenMany, (deps, caller, { ids }) => reopenMany(deps, caller, ids)),

  route(api.listProcedures, listProcedures),
  route(api.applyProcedures, async (deps, caller, folder) => ({
    results: await applyProcedures(deps, caller, folder),
  })),
];

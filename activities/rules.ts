import type { Deps } from '../services/deps.js';
import { remind } from '../services/reminders.js';
import { closeProposal, loadProposal } from '../services/rules/review.js';
import { activity } from './activity.js';

export type { ProposalProgress } from '../services/rules/review.js';

export const ruleActivities = (deps: Deps) => ({
  loadProposal: activity(deps, loadProposal),
  closeProposal: activity(deps, closeProposal),
  remind: activity(deps, remind),
});

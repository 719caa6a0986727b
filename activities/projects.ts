import { cancellationSignal } from '@temporalio/activity';
import { refreshAdvice } from '../services/orchestrator/advice.js';
import { summariseProjects, wordSummaries } from '../services/projects/summaries.js';
import type { Deps } from '../services/store/deps.js';
import { activity } from './activity.js';

export const projectActivities = (deps: Deps) => ({
  summariseProjects: activity(deps, summariseProjects),
  wordSummaries: activity(deps, (_, org: string) => wordSummaries(deps, org, cancellationSignal())),
  refreshAdvice: activity(deps, refreshAdvice),
});

import type { Deps } from '../services/deps.js';
import { beginRun, endRun } from '../services/playbooks/runs.js';
import { activity } from './activity.js';

export const runActivities = (deps: Deps) => ({
  beginRun: activity(deps, beginRun),
  endRun: activity(deps, endRun),
});

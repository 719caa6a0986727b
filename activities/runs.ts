import { beginRun, endRun } from '../services/playbooks/runs.js';
import type { Deps } from '../services/store/deps.js';
import { activity } from './activity.js';

export const runActivities = (deps: Deps) => ({
  beginRun: activity(deps, beginRun),
  hasModel: async (): Promise<boolean> => deps.model !== undefined,
  endRun: activity(deps, endRun),
});

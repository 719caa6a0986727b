import type { Deps } from '../services/store/deps.js';
import { logActivities } from './logs.js';
import { memoryActivities } from './memory.js';
import { projectActivities } from './projects.js';
import { ruleActivities } from './rules.js';
import { runActivities } from './runs.js';
import { sharingActivities } from './sharing.js';
import { taskActivities } from './tasks.js';

export const createActivities = (deps: Deps) => ({
  ...taskActivities(deps),
  ...memoryActivities(deps),
  ...ruleActivities(deps),
  ...runActivities(deps),
  ...logActivities(deps),
  ...projectActivities(deps),
  ...sharingActivities(deps),
});

export type Activities = ReturnType<typeof createActivities>;

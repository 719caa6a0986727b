import { settleTask, settleTasks } from '../services/lifecycle/outcome.js';
import { abandonIfQuiet, loadTask } from '../services/lifecycle/progress.js';
import type { Deps } from '../services/store/deps.js';
import { activity } from './activity.js';

export type { TaskProgress } from '../services/lifecycle/progress.js';

export const taskActivities = (deps: Deps) => ({
  loadTask: activity(deps, loadTask),
  abandonIfQuiet: activity(deps, abandonIfQuiet),
  settleTask: activity(deps, settleTask),
  settleTasks: activity(deps, settleTasks),
});

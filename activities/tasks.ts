import type { Deps } from '../services/deps.js';
import { abandonIfQuiet, loadTask } from '../services/tasks/lifecycle.js';
import { settleTask, settleTasks } from '../services/tasks/outcome.js';
import { activity } from './activity.js';

export type { TaskProgress } from '../services/tasks/lifecycle.js';

export const taskActivities = (deps: Deps) => ({
  loadTask: activity(deps, loadTask),
  abandonIfQuiet: activity(deps, abandonIfQuiet),
  settleTask: activity(deps, settleTask),
  settleTasks: activity(deps, settleTasks),
});

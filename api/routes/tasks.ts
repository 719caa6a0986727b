import { taskEndpoints as api } from '../../domain/contract/tasks.js';
import { renderJournal } from '../../domain/tasks/journal.js';
import { importTasks } from '../../services/lifecycle/import.js';
import { recordActions } from '../../services/tasks/actions.js';
import { cancelTask, completeTask, giveGuidance, reportStuck } from '../../services/tasks/advance.js';
import { checkAttempt, recordAttempt } from '../../services/tasks/attempts.js';
import { giveFeedback } from '../../services/tasks/feedback.js';
import { listActions, listTasks, readTask } from '../../services/tasks/read.js';
import { startTask } from '../../services/tasks/start.js';
import { type Route, route } from '../route.js';

export const taskRoutes: Route[] = [
  route(api.startTask, startTask),
  route(api.listTasks, listTasks),
  route(api.getTask, (deps, caller, _, { id }) => readTask(deps, caller, id)),
  route(api.getJournal, async (deps, caller, _, { id }) => {
    const { task, attempts, guidance } = await readTask(deps, caller, id);
    return renderJournal(task.title, attempts, guidance);
  }),
  route(api.recordActions, async (deps, caller, { actions }, { id }) => ({
    lessons: await recordActions(deps, caller, id, actions),
  })),
  route(api.listActions, (deps, caller, paging, { id }) => listActions(deps, caller, id, paging)),
  route(api.checkAttempt, (deps, caller, { tried }, { id }) => checkAttempt(deps, caller, id, tried)),
  route(api.recordAttempt, (deps, caller, attempt, { id }) => recordAttempt(deps, caller, id, attempt)),
  route(api.reportStuck, async (deps, caller, { reason }, { id }) => ({
    task: await reportStuck(deps, caller, id, reason),
  })),
  route(api.giveGuidance, async (deps, caller, guidance, { id }) => ({
    task: await giveGuidance(deps, caller, id, guidance),
  })),
  route(api.cancelTask, async (deps, caller, { reason }, { id }) => ({
    task: await cancelTask(deps, caller, id, reason),
  })),
  route(api.completeTask, async (deps, caller, completion, { id }) => ({
    task: await completeTask(deps, caller, id, completion),
  })),
  route(api.giveFeedback, async (deps, caller, feedback, { id }) => ({
    feedback: await giveFeedback(deps, caller, id, feedback),
  })),
  route(api.importTasks, async (deps, caller, { tasks }) => ({
    results: await importTasks(deps, caller, tasks),
  })),
];

import { cancellationSignal } from '@temporalio/activity';
import { analyseLogs, retireUnseen } from '../services/logs/analyse.js';
import { expireLogs } from '../services/logs/records.js';
import { reflectOnLogs } from '../services/logs/reflect.js';
import { wordFindings } from '../services/logs/remarks.js';
import { analyseTasks } from '../services/logs/tasks.js';
import type { Deps } from '../services/store/deps.js';
import { activity } from './activity.js';

export const logActivities = (deps: Deps) => ({
  analyseLogs: activity(deps, analyseLogs),
  analyseTasks: activity(deps, analyseTasks),
  retireUnseen: activity(deps, retireUnseen),
  wordFindings: activity(deps, (_, org: string) => wordFindings(deps, org, cancellationSignal())),
  reflectOnLogs: activity(deps, reflectOnLogs),
  expireLogs: activity(deps, expireLogs),
});

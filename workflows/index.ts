// Every workflow, under the name that Temporal knows. A run that 0.1.0 began goes on with the code in `released/`.
import * as logs from './log-analysis-playbook.js';
import * as audit from './memory-audit.js';
import * as summaries from './project-summary-refresh.js';
import * as queues from './queues.js';
import * as reflection from './reflection-playbook.js';
import { orReleased } from './released/0.1.0.js';
import * as rules from './rule-promotion.js';
import * as sharing from './shared-memory-sync.js';
import * as tasks from './task-lifecycle.js';
import * as outcomes from './task-outcome.js';

export const taskLifecycle = orReleased(tasks.taskLifecycle);
export const taskOutcome = orReleased(outcomes.taskOutcome);
export const taskImport = orReleased(queues.taskImport);

export const rulePromotion = orReleased(rules.rulePromotion);
export const selfImprover = orReleased(queues.selfImprover);
export const webhookDelivery = queues.webhookDelivery;

export const reflectionPlaybook = orReleased(reflection.reflectionPlaybook);
export const projectReflection = reflection.projectReflection;
export const logAnalysisPlaybook = orReleased(logs.logAnalysisPlaybook);
export const projectSummaryRefresh = orReleased(summaries.projectSummaryRefresh);
export const memoryAudit = orReleased(audit.memoryAudit);
export const sharedMemorySync = orReleased(sharing.sharedMemorySync);

export { logAnalysisPlaybook } from './log-analysis-playbook.js';
export { memoryAudit } from './memory-audit.js';
export { reflectionPlaybook } from './reflection-playbook.js';
export { rulePromotion } from './rule-promotion.js';
export { sharedMemorySync } from './shared-memory-sync.js';
export { taskImport } from './task-import.js';
export { taskLifecycle } from './task-lifecycle.js';
export { taskOutcome } from './task-outcome.js';

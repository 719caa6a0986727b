import { Context, cancellationSignal } from '@temporalio/activity';
import { NOTE } from '../domain/workflow-contract.js';
import { curateHotIndexes } from '../services/context/curate-hot-index.js';
import { consolidateLessons } from '../services/learning/consolidate.js';
import { awaitsModel } from '../services/learning/distil.js';
import { observeTasks } from '../services/learning/observe.js';
import { retireOldLessons, revalidateLessons } from '../services/learning/revalidate.js';
import { mergeSynonyms } from '../services/learning/synonyms.js';
import * as outcome from '../services/lifecycle/outcome.js';
import { abandonIfQuiet, guideTask, loadTask } from '../services/lifecycle/progress.js';
import { distilInTurn, findBacklog } from '../services/lifecycle/reflection.js';
import { stopProposal, stopTask } from '../services/lifecycle/stop.js';
import { analyseLogs, retireUnseen } from '../services/logs/analyse.js';
import { expireLogs } from '../services/logs/records.js';
import { reflectOnLogs } from '../services/logs/reflect.js';
import { wordFindings } from '../services/logs/remarks.js';
import { analyseTasks } from '../services/logs/tasks.js';
import { archiveStale, boundScopes } from '../services/memory/archive.js';
import { eraseForgotten, expireActions } from '../services/memory/audit.js';
import { expireHistory } from '../services/memory/history.js';
import { scrubDatabase } from '../services/memory/scrub.js';
import { sendNotices } from '../services/operations/notices.js';
import { refreshAdvice } from '../services/orchestrator/advice.js';
import { beginRun, endRun } from '../services/playbooks/runs.js';
import { summariseProjects, wordSummaries } from '../services/projects/summaries.js';
import { releaseHeldProposals } from '../services/rules/cap.js';
import { closeProposal, loadProposal } from '../services/rules/promotion.js';
import { type ImproverRun, suggestRules } from '../services/rules/self-improver.js';
import { proposeUsefulMemories } from '../services/rules/useful-memories.js';
import { syncShared } from '../services/sharing/pull.js';
import type { Deps } from '../services/store/deps.js';
import { remind } from '../services/store/reminders.js';
import { activity } from './activity.js';

export type { ProposalProgress } from '../services/rules/promotion.js';

function currentRun(): ImproverRun {
  const { info, cancellationSignal: signal } = Context.current();
  const { workflowId = '', runId = '' } = info.workflowExecution ?? {};
  return { workflowId, runId, signal };
}

export const createActivities = (deps: Deps) => ({
  /** Takes every name that is not below: see `note` in workflows/show.ts. */
  async default(kind: unknown): Promise<void> {
    if (kind !== NOTE) throw new Error(`This worker has no activity ${Context.current().info.activityType}.`);
  },
  // One service under two names, since the timeline shows the name.
  askForPerson: activity(deps, remind),
  remind: activity(deps, remind),
  sendNotices: activity(deps, sendNotices),

  // Tasks
  loadTask: activity(deps, loadTask),
  guideTask: activity(deps, guideTask),
  abandonIfQuiet: activity(deps, abandonIfQuiet),
  stopTask: activity(deps, stopTask),
  creditMemories: activity(deps, outcome.creditUsedMemories),
  saveJournalLesson: activity(deps, outcome.saveJournalLesson),
  addToReadme: activity(deps, outcome.addToReadme),
  passToSelfImprover: activity(deps, outcome.passToSelfImprover),
  recordTaskResult: activity(deps, outcome.recordTaskResult),
  settleTasks: activity(deps, outcome.settleTasks),

  // Rules
  loadProposal: activity(deps, loadProposal),
  closeProposal: activity(deps, closeProposal),
  stopProposal: activity(deps, stopProposal),
  suggestRules: activity(deps, (_, org: string) => suggestRules(deps, org, currentRun())),
  proposeUsefulMemories: activity(deps, (_, org: string) => proposeUsefulMemories(deps, org, currentRun())),
  releaseHeldProposals: activity(deps, releaseHeldProposals),

  // Every playbook
  beginRun: activity(deps, beginRun),
  endRun: activity(deps, endRun),

  // Reflection
  findBacklog: activity(deps, findBacklog),
  reflectOnLogs: activity(deps, reflectOnLogs),
  observeTasks: activity(deps, observeTasks),
  consolidateLessons: activity(deps, consolidateLessons),
  revalidateLessons: activity(deps, revalidateLessons),
  retireOldLessons: activity(deps, retireOldLessons),
  mergeSynonyms: activity(deps, mergeSynonyms),
  awaitsModel: activity(deps, awaitsModel),
  distilLessons: activity(deps, (_, org: string, project?: string) =>
    distilInTurn(deps, org, project, cancellationSignal()),
  ),
  curateHotIndexes: activity(deps, curateHotIndexes),

  // Log analysis
  analyseLogs: activity(deps, analyseLogs),
  analyseTasks: activity(deps, analyseTasks),
  retireUnseen: activity(deps, retireUnseen),
  wordFindings: activity(deps, (_, org: string) => wordFindings(deps, org, cancellationSignal())),

  // Project summaries
  summariseProjects: activity(deps, summariseProjects),
  refreshAdvice: activity(deps, refreshAdvice),
  wordSummaries: activity(deps, (_, org: string) => wordSummaries(deps, org, cancellationSignal())),

  // The audit
  archiveStale: activity(deps, archiveStale),
  boundScopes: activity(deps, boundScopes),
  eraseForgotten: activity(deps, eraseForgotten),
  expireActions: activity(deps, expireActions),
  expireLogs: activity(deps, expireLogs),
  expireHistory: activity(deps, expireHistory),
  scrubDatabase: activity(deps, scrubDatabase),

  // The shared repository
  syncShared: activity(deps, syncShared),

  // Only for the runs that 0.1.0 began
  hasModel: async (): Promise<boolean> => deps.model !== undefined,
  settleTask: activity(deps, outcome.settleTask),
});

export type Activities = ReturnType<typeof createActivities>;

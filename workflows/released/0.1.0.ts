// The workflows of 0.1.0, for the runs that it began. Temporal replays such a run's history against this code, so the
// order of its activities, timers and changes of status must never change. A run that continues as new gets today's code.
import {
  CancellationScope,
  condition,
  continueAsNew,
  executeChild,
  patched,
  setHandler,
  sleep,
  workflowInfo,
} from '@temporalio/workflow';
import type { Counts, Page, PlaybookName } from '../../domain/playbooks.js';
import { type ReviewSignal, readReviewSignal } from '../../domain/rules/review-signal.js';
import { addCounts } from '../../domain/tally.js';
import { SECOND } from '../../domain/time.js';
import type { Linked, ProposalInput, QueueInput, Ref, TaskInput } from '../../domain/workflow-contract.js';
import { attemptSignal, changedSignal, guidanceSignal, reviewSignal } from '../messages.js';
import * as proxies from '../proxies.js';
import { show } from '../show.js';
import { reasonOf, wasCancelled } from '../steps.js';

/** Today's workflow, unless 0.1.0 began the run. It gave no run a page, so the others need no patch in their timelines. */
export function orReleased<Input extends Linked, Result>(today: (input: Input) => Promise<Result>) {
  return (input: Input): Promise<unknown> => {
    const released: Record<string, (input: never) => Promise<unknown>> = WORKFLOWS;
    if (input.page || patched('after-0.1.0')) return today(input);
    return Reflect.apply(released[workflowInfo().workflowType] ?? today, undefined, [input]);
  };
}

const BEGUN = 'Lessonloop 0.1.0 began this run';
const [quick, firstPage, slow] = [proxies.quick(BEGUN), proxies.firstPage(BEGUN), proxies.slow(BEGUN)];
const withModel = proxies.withModel(BEGUN);
const isLong = (): boolean => workflowInfo().continueAsNewSuggested;

let news = false;
function hear(): void {
  news = true;
}

async function waitForPerson(
  { patience }: ProposalInput,
  waitedMs: number,
  answered: () => boolean,
  remind: () => Promise<void>,
): Promise<boolean> {
  const deadline = Date.now() + patience.giveUpAfterMs - waitedMs;
  while (!answered() && Date.now() < deadline) {
    await remind();
    await condition(answered, Math.max(1, Math.min(patience.remindEveryMs, deadline - Date.now())));
  }
  return answered();
}

async function taskLifecycle(input: TaskInput): Promise<unknown> {
  const { idleMs, patience, ...ref } = input;
  setHandler(changedSignal, hear);
  setHandler(guidanceSignal, hear);
  setHandler(attemptSignal, hear);
  while (!isLong()) {
    news = false;
    const task = await quick.loadTask(ref);
    show(task, BEGUN);
    if (task.status === 'running') {
      const active = await condition(() => news, Math.max(1, idleMs - task.quietMs));
      if (!active) await quick.abandonIfQuiet(ref, task.status, idleMs);
    } else if (task.status === 'needs-human') {
      const remind = (): Promise<void> => quick.remind('task', ref);
      const guided = await waitForPerson(input, task.quietMs, () => news, remind);
      if (!guided) await quick.abandonIfQuiet(ref, task.status, patience.giveUpAfterMs);
    } else {
      const workflowId = workflowInfo().workflowId.replace(/^task:/, 'outcome:');
      const args = [{ ...ref, endedAt: task.endedAt }];
      if (task.outcomePending) await executeChild('taskOutcome', { args, workflowId });
      if (!news) return { ...task, outcomePending: false };
    }
  }
  return continueAsNew(input);
}

async function taskOutcome(ref: Ref): Promise<Counts> {
  show({ status: 'running' }, BEGUN);
  const counts = await quick.settleTask(ref);
  show({ status: 'succeeded', counts }, BEGUN);
  return counts;
}

async function rulePromotion(input: ProposalInput): Promise<unknown> {
  const { patience, ...ref } = input;
  const reviews: ReviewSignal[] = [];
  setHandler(changedSignal, hear);
  setHandler(reviewSignal, (payload) => {
    const review = readReviewSignal(payload);
    if (review) reviews.push(review);
  });
  let proposal = await quick.loadProposal(ref);
  while (proposal.status === 'pending' || news) {
    show(proposal, BEGUN);
    const { held, ageMs } = proposal;
    const remind = async (): Promise<void> => (held ? undefined : quick.remind('proposal', ref));
    await waitForPerson(input, ageMs, () => reviews.length > 0 || news, remind);
    news = false;
    proposal = await quick.closeProposal(ref, patience.giveUpAfterMs, reviews.shift());
    if (isLong() && reviews.length === 0) return continueAsNew(input);
  }
  show(proposal, BEGUN);
  return proposal;
}

const queue =
  (nextPage: (org: string) => Promise<Page>) =>
  async ({ org, counts = {} }: QueueInput): Promise<Counts> => {
    news = true;
    setHandler(changedSignal, hear);
    while (news) {
      if (isLong()) return continueAsNew({ org, counts });
      show({ status: 'running', counts }, BEGUN);
      news = false;
      const page = await nextPage(org);
      counts = addCounts(counts, page.counts);
      news ||= page.more;
    }
    show({ status: 'succeeded', counts }, BEGUN);
    return counts;
  };

const USE_MODEL = ['distilLessons', 'suggestRules', 'wordFindings', 'wordSummaries'];
const OPTIONAL = [...USE_MODEL, 'revalidateLessons', 'mergeSynonyms', 'archiveStale', 'boundScopes'];

interface PlaybookInput {
  org: string;
  resume?: { phase: number; counts: Counts; error?: string };
}

const playbook =
  (name: PlaybookName, activities: string) =>
  async ({ org, resume }: PlaybookInput): Promise<Counts> => {
    const phases = activities.split(/\s+/);
    const run = { org, playbook: name, workflowId: workflowInfo().workflowId };
    let { phase, counts, error } = resume ?? { phase: 0, counts: {} };
    const end = async (status: 'succeeded' | 'failed'): Promise<void> => {
      await CancellationScope.nonCancellable(() => quick.endRun(run, { status, counts, error }));
      show({ status, counts, error }, BEGUN);
    };
    try {
      show({ status: 'queued' }, BEGUN);
      for (let pause = SECOND / 4; !(await quick.beginRun(run)); pause = Math.min(pause * 1.5, 30 * SECOND))
        await sleep(pause);
      const hasModel = phases.some((one) => USE_MODEL.includes(one)) && (await quick.hasModel());
      let more = false;
      for (let activity = phases[phase]; activity && !isLong(); activity = phases[phase]) {
        show({ status: 'running', counts }, BEGUN);
        const isSlow: boolean = more || activity === 'syncShared';
        const proxy = hasModel && USE_MODEL.includes(activity) ? withModel : isSlow ? slow : firstPage;
        try {
          const page: Page = await Reflect.get(proxy, activity)(org);
          [counts, more] = [addCounts(counts, page.counts), page.more];
        } catch (failure) {
          if (!OPTIONAL.includes(activity) || wasCancelled()) throw failure;
          [error, more] = [error ?? reasonOf(failure), false];
        }
        if (!more) phase += 1;
      }
    } catch (failure) {
      error = reasonOf(failure);
      await end('failed');
      throw failure;
    }
    if (phase < phases.length) return continueAsNew({ org, resume: { counts, error } });
    await end('succeeded');
    return counts;
  };

const WORKFLOWS = {
  taskLifecycle,
  taskOutcome,
  rulePromotion,
  taskImport: queue(slow.settleTasks),
  selfImprover: queue(withModel.suggestRules),
  reflectionPlaybook: playbook(
    'reflection',
    `settleTasks observeTasks reflectOnLogs consolidateLessons revalidateLessons mergeSynonyms distilLessons
    curateHotIndexes suggestRules proposeUsefulMemories releaseHeldProposals`,
  ),
  logAnalysisPlaybook: playbook('log-analysis', 'analyseLogs analyseTasks retireUnseen wordFindings'),
  projectSummaryRefresh: playbook('project-summaries', 'summariseProjects refreshAdvice wordSummaries'),
  memoryAudit: playbook('audit', 'archiveStale boundScopes eraseForgotten expireActions expireLogs'),
  sharedMemorySync: playbook('shared-sync', 'syncShared'),
};

import type { Queries, Rows } from '../../adapters/database/database.js';
import { dashboardPage } from '../../domain/links.js';
import type { Topic } from '../../domain/operations/outbox.js';
import type { TaskSignal } from '../../domain/tasks/progress.js';
import { isOpen } from '../../domain/tasks/transition.js';
import {
  type ProposalInput,
  type QueueInput,
  SIGNALS,
  type TaskInput,
  type WorkflowStart,
  workflowId,
} from '../../domain/workflow-contract.js';
import { milestonesOf } from '../lifecycle/progress.js';
import { playbookStart } from '../playbooks/schedules.js';
import type { Deps } from '../store/deps.js';
import type { Message } from '../store/outbox.js';

type StartFor = (
  deps: Pick<Deps, 'db' | 'installation' | 'policy' | 'dashboardUrl'>,
  message: Message,
) => Promise<WorkflowStart | undefined>;

/** The workflow that each message is for. A message about something that has closed is for none. */
export const WORKFLOW_STARTS: Record<Exclude<Topic, 'organisation' | 'early-run'>, StartFor> = {
  async task({ db, installation, policy, dashboardUrl }, { org, subjectId: id, recordId }) {
    const task = await db.queries.task.findUnique({ where: { org_id: { org, id } } });
    if (!task || !(isOpen(task.status) || task.outcomePending)) return undefined;
    const { project, agentType, status } = task;
    const { idleMs, patience } = policy;
    const input: TaskInput = { org, id, idleMs, patience, page: dashboardPage(dashboardUrl, 'tasks', id) };
    return {
      type: 'taskLifecycle',
      id: workflowId(installation, org, 'task', id),
      input,
      summary: `Task of a \`${agentType}\` agent in project \`${project}\``,
      attributes: { org, project, agentType, status },
      signal: await signalOf(db.queries, task, recordId),
    };
  },

  async proposal({ db, installation, policy: { patience }, dashboardUrl }, { org, subjectId: id }) {
    const proposal = await db.queries.proposal.findFirst({
      where: { org, id, status: 'pending' },
      include: { decision: true },
    });
    if (!proposal) return undefined;
    const input: ProposalInput = { org, id, patience, page: dashboardPage(dashboardUrl, 'proposals', id) };
    return {
      type: 'rulePromotion',
      id: workflowId(installation, org, 'proposal', id),
      input,
      summary: `A rule proposed for the step \`${proposal.step}\``,
      attributes: { org, status: 'pending' },
      signal: proposal.decision
        ? { name: SIGNALS.review, payload: { decisionId: proposal.decision.id } }
        : { name: SIGNALS.changed },
    };
  },

  async run(deps, { org, subjectId: id }) {
    const run = await deps.db.queries.run.findFirst({ where: { org, id, endedAt: null } });
    return run ? playbookStart(deps, org, run.playbook, run.workflowId) : undefined;
  },

  async import(deps, message) {
    const where = { org: message.org, outcomePending: true };
    if (!(await deps.db.queries.task.findFirst({ where, select: { id: true } }))) return undefined;
    return queue('taskImport', 'Outcomes of the imported tasks', 'tasks')(deps, message);
  },

  improver: queue('selfImprover', 'Rules from the feedback and finished tasks', 'review'),
  webhook: queue('webhookDelivery', 'Messages to the webhook', 'review'),
};

async function signalOf(
  queries: Queries,
  task: Rows.Task,
  guidanceId?: string | null,
): Promise<WorkflowStart['signal']> {
  if (guidanceId) return { name: SIGNALS.guidance, payload: { guidanceId } };
  const payload: TaskSignal = {
    status: task.status,
    endedAt: task.endedAt?.toISOString() ?? null,
  };
  if (task.status !== 'running' || task.attemptCount === 0) return { name: SIGNALS.changed, payload };
  return { name: SIGNALS.attempt, payload: { ...payload, milestones: await milestonesOf(queries, task) } };
}

function queue(type: string, summary: string, section: string): StartFor {
  return async ({ installation, dashboardUrl }, { org, topic, subjectId }) => {
    const input: QueueInput = { org, page: dashboardPage(dashboardUrl, section) };
    return {
      type,
      id: workflowId(installation, org, topic, subjectId),
      input,
      summary: `${summary} of \`${org}\``,
      attributes: { org, status: 'running' },
      signal: { name: SIGNALS.changed },
    };
  };
}

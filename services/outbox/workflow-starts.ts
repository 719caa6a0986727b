import type { Topic } from '../../domain/operations/outbox.js';
import { isOpen } from '../../domain/tasks/transition.js';
import type { WorkflowStart } from '../../domain/workflow-contract.js';
import {
  type ImportInput,
  type ImproverInput,
  type ProposalInput,
  SIGNALS,
  type TaskInput,
  workflowId,
} from '../../domain/workflow-contract.js';
import { playbookStart } from '../playbooks/schedules.js';
import type { Deps } from '../store/deps.js';
import type { Message } from '../store/outbox.js';

type StartFor = (
  deps: Pick<Deps, 'db' | 'installation' | 'policy'>,
  message: Message,
) => Promise<WorkflowStart | undefined>;

/** The workflow that each message is for. A message about something that has closed is for none. */
export const WORKFLOW_STARTS: Record<Exclude<Topic, 'organisation'>, StartFor> = {
  async task({ db, installation, policy }, { org, subjectId: id, recordId }) {
    const task = await db.queries.task.findUnique({ where: { org_id: { org, id } } });
    if (!task || !(isOpen(task.status) || task.outcomePending)) return undefined;
    const { project, agentType, status } = task;
    return {
      type: 'taskLifecycle',
      id: workflowId(installation, org, 'task', id),
      input: { org, id, idleMs: policy.idleMs, patience: policy.patience } satisfies TaskInput,
      summary: `Task of a \`${agentType}\` agent in project \`${project}\``,
      attributes: { org, project, agentType, status },
      signal: recordId
        ? { name: SIGNALS.guidance, payload: { guidanceId: recordId } }
        : { name: SIGNALS.changed },
    };
  },

  async import({ installation }, { org, subjectId }) {
    return {
      type: 'taskImport',
      id: workflowId(installation, org, 'import', subjectId),
      input: { org } satisfies ImportInput,
      summary: `Outcomes of the tasks imported into \`${org}\``,
      attributes: { org },
      signal: { name: SIGNALS.changed },
    };
  },

  async proposal({ db, installation, policy }, { org, subjectId: id }) {
    const proposal = await db.queries.proposal.findFirst({
      where: { org, id, status: 'pending' },
      include: { decision: true },
    });
    if (!proposal) return undefined;
    return {
      type: 'rulePromotion',
      id: workflowId(installation, org, 'proposal', id),
      input: { org, id, patience: policy.patience } satisfies ProposalInput,
      summary: `A rule proposed for the step \`${proposal.step}\``,
      attributes: { org, status: 'pending' },
      signal: proposal.decision
        ? { name: SIGNALS.review, payload: { decisionId: proposal.decision.id } }
        : { name: SIGNALS.changed },
    };
  },

  async improver({ installation }, { org, subjectId }) {
    return {
      type: 'selfImprover',
      id: workflowId(installation, org, 'improver', subjectId),
      input: { org } satisfies ImproverInput,
      summary: `Rules from the feedback and finished tasks of \`${org}\``,
      attributes: { org },
      signal: { name: SIGNALS.changed },
    };
  },

  async run({ db }, { org, subjectId: id }) {
    const run = await db.queries.run.findFirst({ where: { org, id, endedAt: null } });
    return run ? playbookStart(org, run.playbook, run.workflowId) : undefined;
  },
};

import { OPEN_STATUSES } from '../../domain/tasks/task.js';
import { SIGNALS, workflowId } from '../../domain/workflow-contract.js';
import { IMPORT_SUBJECT } from '../lifecycle/import.js';
import { STOPPED, stopProposal, stopTask } from '../lifecycle/stop.js';
import { endRun } from '../playbooks/runs.js';
import { ensureSchedules, type Scheduling } from '../playbooks/schedules.js';
import type { StoreWith } from '../store/deps.js';
import { enqueue, type Message } from '../store/outbox.js';
import { noticesOf } from '../store/reminders.js';
import { dropLapsedItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';

/** The workflows that wait on a timer of hours or days. */
const WAITING = /^(?:task|proposal):/;

/** A workflow that the database needs. */
interface Wanted {
  id: string;
  /** What starts it. */
  message: Message;
  /** Ends its task, proposal or run. */
  stop?(): Promise<unknown>;
}

/**
 * Restarts every workflow and schedule that the database needs and Temporal lacks, as after a restore, and wakes
 * those that wait for something that has ended. It also ends the work of a run that an operator has terminated, since such
 * a run gets no chance to do so.
 */
export async function sweep(deps: StoreWith<Scheduling | 'webhook'>): Promise<number> {
  const { db, temporal } = deps;
  await temporal.prepare();
  for (const { id } of await db.queries.organisation.findMany()) await ensureSchedules(deps, id);
  await dropLapsedItems(deps);

  // Read in this order, a workflow that starts meanwhile is at worst signalled once more, which is harmless.
  const wanted = await wantedWorkflows(deps);
  const keyOf = ({ org, topic, subjectId }: Omit<Message, 'topic'> & { topic: string }): string =>
    JSON.stringify([org, topic, subjectId]);
  const queued = new Set(
    (await db.queries.outbox.findMany({ select: { org: true, topic: true, subjectId: true } })).map(keyOf),
  );
  const running = await temporal.runningIds();

  const lost = wanted.filter(({ id, message }) => !running.has(id) && !queued.has(keyOf(message)));
  for (const { id, stop } of lost) if (stop && (await temporal.wasStopped(id))) await stop();
  await transact(deps, (work) => enqueue(work, ...lost.map(({ message }) => message)));

  // Reflection can settle a task before the relay has told of its end, and forgetting withdraws proposals.
  const wantedIds = new Set(wanted.map(({ id }) => id));
  for (const id of running)
    if (WAITING.test(id) && !wantedIds.has(id)) await temporal.signal(id, SIGNALS.changed);
  return lost.length;
}

async function wantedWorkflows(deps: StoreWith<'installation' | 'webhook'>): Promise<Wanted[]> {
  const { queries } = deps.db;
  const select = { org: true, id: true };
  // An outcome that is set aside is left to reflection.
  const setAside = await queries.setAside.findMany({ where: { kind: 'outcome' } });
  const unsettled = { outcomePending: true, NOT: setAside.map(({ org, name }) => ({ org, id: name })) };
  const tasks = await queries.task.findMany({
    select,
    where: { imported: false, OR: [{ status: { in: OPEN_STATUSES } }, unsettled] },
  });
  const imports = await queries.task.groupBy({
    by: ['org'],
    where: { imported: true, ...unsettled },
  });
  const proposals = await queries.proposal.findMany({ select, where: { status: 'pending' } });
  const runs = await queries.run.findMany({ where: { endedAt: null } });
  const notices = deps.webhook ? await queries.notice.groupBy({ by: ['org'] }) : [];

  const want = (message: Message, stop?: Wanted['stop']): Wanted => ({
    id: workflowId(deps.installation, message.org, message.topic, message.subjectId),
    message,
    stop,
  });
  return [
    ...tasks.map((ref) =>
      want({ org: ref.org, topic: 'task', subjectId: ref.id }, () => stopTask(deps, ref)),
    ),
    ...proposals.map((ref) =>
      want({ org: ref.org, topic: 'proposal', subjectId: ref.id }, () => stopProposal(deps, ref)),
    ),
    ...imports.map(({ org }) => want({ org, topic: 'import', subjectId: IMPORT_SUBJECT })),
    ...notices.map(({ org }) => want(noticesOf(org))),
    ...runs.map(({ id, org, playbook, workflowId }): Wanted => {
      const run = { org, playbook, workflowId };
      const stop = (): Promise<void> => endRun(deps, run, { status: 'failed', counts: {}, error: STOPPED });
      return { id: workflowId, message: { org, topic: 'run', subjectId: id }, stop };
    }),
  ];
}

import type { Topic } from '../../domain/operations/outbox.js';
import { OPEN_STATUSES } from '../../domain/tasks/task.js';
import { SIGNALS, workflowId } from '../../domain/workflow-contract.js';
import { IMPORT_SUBJECT } from '../lifecycle/import.js';
import { ensureSchedules } from '../playbooks/schedules.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { enqueue, type Message } from '../store/outbox.js';
import { dropLapsedItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';

/** The workflows that wait on a timer of hours or days. */
const WAITING = /^(?:task|proposal):/;

/**
 * Restarts every workflow and schedule that the database needs and Temporal lacks, as after a restore, and wakes
 * those that wait for something that has ended.
 */
export async function sweep(deps: StoreWith<'temporal' | 'installation'>): Promise<number> {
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
  await transact(deps, (work) => enqueue(work, ...lost.map(({ message }) => message)));

  // Reflection can settle a task before the relay has told of its end, and forgetting withdraws proposals.
  const wantedIds = new Set(wanted.map(({ id }) => id));
  for (const id of running)
    if (WAITING.test(id) && !wantedIds.has(id)) await temporal.signal(id, SIGNALS.changed);
  return lost.length;
}

async function wantedWorkflows({
  db: { queries },
  installation,
}: Pick<Deps, 'db' | 'installation'>): Promise<{ id: string; message: Message }[]> {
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

  const want = (
    topic: Topic,
    org: string,
    subjectId: string,
    id = workflowId(installation, org, topic, subjectId),
  ) => ({
    id,
    message: { org, topic, subjectId },
  });
  return [
    ...tasks.map(({ org, id }) => want('task', org, id)),
    ...imports.map(({ org }) => want('import', org, IMPORT_SUBJECT)),
    ...proposals.map(({ org, id }) => want('proposal', org, id)),
    ...runs.map((run) => want('run', run.org, run.id, run.workflowId)),
  ];
}

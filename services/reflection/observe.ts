import type { Rows } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import { failureEpisodes } from '../../domain/reflection/episodes.js';
import type { Observation } from '../../domain/reflection/observation.js';
import { habitsOf } from '../../domain/reflection/strategies.js';
import { inSlices } from '../bulk.js';
import type { Deps } from '../deps.js';
import { stateOf } from '../tasks/rows.js';
import type { Work } from '../write.js';
import { traceOf } from './observations.js';

const PAGE = 100;
/** A task with more distinct failures and habits than this was lost, and the rest of them teach nothing. */
const MOST_OBSERVATIONS = 200;

/** Reduces a page of finished tasks to observations. A task that got late actions is observed afresh. */
export async function observeTasks(deps: Deps, org: string): Promise<Page> {
  const due = await deps.db.queries.task.findMany({
    select: { id: true },
    where: { org, reflectionPending: true },
    orderBy: { arrival: 'asc' },
    take: PAGE,
  });
  await inSlices(deps, due, async (work, { id }) => {
    const [task] = await work.tx.$queryRaw<Rows.Task[]>`
      UPDATE "Task" SET "reflectionPending" = false WHERE org = ${org} AND id = ${id} RETURNING *`;
    if (!task) return; // It was erased meanwhile.
    await work.tx.observation.deleteMany({ where: { org, taskId: id, kind: { not: 'journal' } } });
    await observe(work, task);
    await work.tx.revalidation.createMany({ data: { org, taskId: id } });
  });
  return { more: due.length === PAGE, counts: { tasks: due.length } };
}

async function observe({ tx, now }: Work, task: Rows.Task): Promise<void> {
  const { org, id: taskId, project, agentType, user } = task;
  const trace = await traceOf(tx, task);
  const observations: Observation[] = [...failureEpisodes(trace), ...habitsOf(trace, stateOf(task).outcome)];
  if (observations.length === 0) return;
  await tx.observation.createMany({
    skipDuplicates: true,
    data: observations.slice(0, MOST_OBSERVATIONS).map(({ signature, detail }) => ({
      org,
      taskId,
      project,
      agentType,
      user,
      signature,
      detail,
      kind: detail.kind,
      distilPending: detail.kind === 'failure',
      createdAt: now,
    })),
  });
}

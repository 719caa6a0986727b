import type { Rows } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import { failureEpisodes } from '../../domain/reflection/episodes.js';
import type { Observation } from '../../domain/reflection/observation.js';
import { habitsOf } from '../../domain/reflection/strategies.js';
import type { Deps } from '../deps.js';
import { stateOf } from '../tasks/rows.js';
import { transact, type Work } from '../write.js';
import { traceOf } from './observations.js';

/** Small, because PGlite answers no request while a transaction is open. */
const PAGE = 20;
/** A task with more distinct failures and habits than this was lost, and the rest of them teach nothing. */
const MOST_OBSERVATIONS = 200;

/** Reduces a page of finished tasks to observations. A task that got late actions is observed afresh. */
export function observeTasks(deps: Deps, org: string): Promise<Page> {
  return transact(deps, async (work) => {
    const tasks = await work.tx.$queryRaw<Rows.Task[]>`
      SELECT * FROM "Task" WHERE org = ${org} AND "reflectionPending" ORDER BY arrival LIMIT ${PAGE} FOR NO KEY UPDATE`;
    const ids = tasks.map(({ id }) => id);
    if (ids.length > 0) {
      await work.tx.observation.deleteMany({ where: { org, taskId: { in: ids }, kind: { not: 'journal' } } });
      for (const task of tasks) await observe(work, task);
      await work.tx.revalidation.createMany({ data: ids.map((taskId) => ({ org, taskId })) });
      await work.tx.task.updateMany({ where: { org, id: { in: ids } }, data: { reflectionPending: false } });
    }
    return { more: tasks.length === PAGE, counts: { tasks: tasks.length } };
  });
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

import type { Queries } from '../../adapters/database/database.js';
import { type Advice, adviceFrom, type FinishedTask } from '../../domain/orchestrator/advice.js';
import { kindOfTask, type TaskKind } from '../../domain/orchestrator/task-kind.js';
import type { Page } from '../../domain/playbooks.js';
import { LIVE } from '../memory/read.js';
import { setStatus } from '../memory/status.js';
import type { Deps, Store } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { type Caller, transact } from '../store/write.js';
import { asPlaybook, KEEPER, keep } from './keep.js';

/** Agents and their models change, so older tasks stop counting. */
const LATEST_TASKS = 5_000;

async function currentAdvice(queries: Queries, org: string): Promise<Advice[]> {
  const tasks = await queries.$queryRaw<FinishedTask[]>`
    SELECT project, "agentType", title, outcome = 'succeeded' AS succeeded, "startedAt",
      NOT (imported AND "startedAt" = "endedAt") AS timed
    FROM (
      SELECT * FROM "Task" WHERE org = ${org} AND status = 'done' AND outcome IN ('succeeded', 'failed')
      ORDER BY arrival DESC LIMIT ${LATEST_TASKS}) latest
    ORDER BY "startedAt", arrival`;
  return adviceFrom(tasks);
}

/** With a title, only what bears on such a task. */
export async function readAdvice(
  { db }: Pick<Deps, 'db'>,
  { org }: Caller,
  { title }: { title?: string },
): Promise<{ taskKind: TaskKind | null; advice: Advice[] }> {
  const taskKind = title ? kindOfTask(title) : null;
  const advice = await currentAdvice(db.queries, org);
  return { taskKind, advice: advice.filter((one) => !taskKind || (one.taskKind ?? taskKind) === taskKind) };
}

/** Keeps each piece of advice as an orchestrator memory, and archives what the tasks no longer bear out. */
export async function refreshAdvice(deps: Store, org: string): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'advice' });
  return (await guard.one(org, () => keepAdvice(deps, org))) ?? { more: false, counts: {} };
}

async function keepAdvice(deps: Store, org: string): Promise<Page> {
  const advice = await currentAdvice(deps.db.queries, org);
  return transact(deps, async (work) => {
    let adviceWritten = 0;
    for (const { key, text, topic } of advice) {
      const tags = [topic === 'agent-type' ? 'assignment' : 'scheduling'];
      const reason = 'Counted from finished tasks';
      if (await keep(work, { org, kind: 'insight', key, text, tags, reason })) adviceWritten += 1;
    }
    const lapsed = await work.tx.memory.findMany({
      where: {
        org,
        scope: 'orchestrator',
        kind: 'insight',
        owner: KEEPER,
        sourceType: 'reflection',
        ...LIVE,
        key: { notIn: advice.map(({ key }) => key) },
      },
    });
    for (const memory of lapsed)
      await setStatus(work, memory, 'archived', asPlaybook('Tasks no longer bear it out'));
    return { more: false, counts: { adviceWritten, adviceRetired: lapsed.length } };
  });
}

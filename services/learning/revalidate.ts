import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Episode } from '../../domain/learning/episode.js';
import { refutes } from '../../domain/learning/proof.js';
import type { Page } from '../../domain/playbooks.js';
import { projectScope, userScope } from '../../domain/scopes.js';
import { tally, unique } from '../../domain/tally.js';
import { lockMemory } from '../memory/change.js';
import { isLive } from '../memory/read.js';
import { recordResult } from '../memory/results.js';
import { setStatus } from '../memory/status.js';
import { bulkTransaction, inShortTransactions } from '../store/bulk.js';
import type { StoreWith } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import type { Work } from '../store/write.js';
import { traceOf } from '../tasks/trace.js';
import { byReflection } from './learn.js';
import { chooseScope } from './lesson-scope.js';
import { narrowLessons } from './narrow.js';
import { episodesOf, latestObservations, observationsUnder } from './observations.js';
import { retireEmptyLessons } from './upkeep.js';

const PAGE = 200;
const MOST_LESSONS = 100;
const MOST_EXAMPLES = 10;

interface Checkable {
  memory: Rows.Memory;
  episodes: Episode[];
  /** The latest task that met the failure. Only later ones can show that it has gone. */
  lastMet: Rows.Task;
}

/** Holds a project's lessons against a page of its new tasks: demotes what no longer holds, and narrows what holds in part. */
export async function revalidateLessons(
  deps: StoreWith<'priority'>,
  org: string,
  project?: string,
): Promise<Page> {
  const { queries } = deps.db;
  const guard = await guardItems(deps, { org, kind: 'revalidation' });
  const due = await queries.$queryRaw<Rows.Revalidation[]>`
    SELECT r.* FROM "Revalidation" r JOIN "Task" t ON t.org = r.org AND t.id = r."taskId"
    WHERE r.org = ${org} AND t.project = coalesce(${project ?? null}, t.project) AND t.id <> ALL(${guard.skipped}::text[])
    ORDER BY r.id LIMIT ${PAGE}`;
  const tasks = await queries.task.findMany({
    where: { org, id: { in: due.map(({ taskId }) => taskId) } },
    orderBy: [{ startedAt: 'asc' }, { arrival: 'asc' }],
  });
  const counts = { demoted: 0, narrowed: 0 };
  const checked: Rows.Task[] = [];
  for (const ofProject of tally(tasks, ({ project }) => project)) {
    const process = async (batch: OfProject): Promise<Rows.Task[]> => {
      const local = await localLessons(queries, batch);
      const lessons = (
        await inShortTransactions(deps, local, (work, memory) => checkable(work, memory, batch))
      ).flat();
      for (const task of batch) counts.demoted += await demoteRefuted(deps, task, lessons);
      counts.narrowed += await bulkTransaction(deps, (work) => narrowLessons(work, org, batch[0].project));
      return batch;
    };
    checked.push(...(await guard.all(ofProject, { nameOf: ({ id }) => id, process })));
  }
  const setAside = tasks.filter((task) => !checked.includes(task)).map(({ id }) => id);
  await queries.revalidation.deleteMany({
    where: { id: { in: due.map(({ id }) => id) }, taskId: { notIn: setAside } },
  });
  return { more: due.length === PAGE, counts };
}

/** It comes after every project has had the chance to draw its lessons again. */
export async function retireOldLessons(deps: StoreWith<'priority'>, org: string): Promise<Page> {
  const { retired, more } = await bulkTransaction(deps, (work) => retireEmptyLessons(work, org));
  return { more, counts: { demoted: retired } };
}

type OfProject = [Rows.Task, ...Rows.Task[]];

/** The lessons about a failure that may depend on a machine, or on what the project has. */
function localLessons(queries: Queries, tasks: OfProject): Promise<Rows.Memory[]> {
  const [{ org, project }] = tasks;
  const users = unique(tasks.map(({ user }) => userScope(user)));
  return queries.$queryRaw`
    SELECT * FROM "Memory"
    WHERE org = ${org} AND status IN ('trial', 'proven') AND signature ~ '^(unavailable|missing-\\w+|error):'
      AND (scope = ${projectScope(project)} OR scope = ANY(${users}::text[]) AND project = ${project})
    ORDER BY "taskCount" DESC LIMIT ${MOST_LESSONS}`;
}

/** The lesson with its evidence, if a task could refute it. */
async function checkable(work: Work, memory: Rows.Memory, tasks: OfProject): Promise<Checkable[]> {
  const [{ org, project }] = tasks;
  const signature = memory.signature ?? '';
  const where = { org, project, kind: 'failure' as const, ...observationsUnder(signature) };
  const rows = await latestObservations(work.tx, where, MOST_EXAMPLES);
  if (rows.length === 0) return [];
  // A newcomer's task makes a team of someone who worked alone.
  const joined = tasks.some(({ user }) => rows.every((row) => row.user !== user));
  const { scope } = joined
    ? await chooseScope(work, signature, await latestObservations(work.tx, where))
    : memory;
  const episodes = episodesOf(rows);
  if (!episodes.every(({ diagnostic }) => diagnostic.cause.startsWith('missing-'))) return [];
  const lastMet = await work.tx.task.findFirstOrThrow({
    where: { org, id: { in: rows.map(({ taskId }) => taskId) } },
    orderBy: [{ startedAt: 'desc' }, { arrival: 'desc' }],
  });
  return [{ memory: { ...memory, scope }, episodes, lastMet }];
}

/** Each refuting task takes a lesson one step down. A person's word only gets the result. */
async function demoteRefuted(
  deps: StoreWith<'priority'>,
  task: Rows.Task,
  lessons: Checkable[],
): Promise<number> {
  const isLater = ({ startedAt, arrival }: Rows.Task): boolean =>
    (task.startedAt.getTime() - startedAt.getTime() || task.arrival - arrival) > 0;
  const own = [projectScope(task.project), userScope(task.user)];
  const open = lessons.filter(({ memory, lastMet }) => own.includes(memory.scope) && isLater(lastMet));
  const trace = open.length > 0 ? await traceOf(deps, task) : [];
  const refuted = open.filter(({ episodes }) => refutes(trace, episodes));
  const by = byReflection(`What used to fail worked in the task ${task.id}, with no repair`);
  const results = await inShortTransactions(deps, refuted, async (work, lesson) => {
    const memory = await lockMemory(work, lesson.memory, by);
    const counted = await work.tx.memoryResult.count({
      where: { memoryId: memory.id, taskId: task.id, actor: by.actor },
    });
    if (counted > 0 || !isLive(memory)) return false;
    await recordResult(work, memory, task, 'corrected', by.actor);
    if (memory.sourceType === 'person') return false;
    await setStatus(work, memory, memory.status === 'trial' ? 'superseded' : 'trial', by);
    return true;
  });
  return results.filter(Boolean).length;
}

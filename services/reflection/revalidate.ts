import type { Queries, Rows } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import { type Pitfall, refutes } from '../../domain/reflection/refute.js';
import { projectScope, userScope } from '../../domain/scopes.js';
import { sum, tally, unique } from '../../domain/tally.js';
import { inBulk, inSlices } from '../bulk.js';
import type { Deps } from '../deps.js';
import { holdMemory } from '../memory/change.js';
import { isLive } from '../memory/read.js';
import { recordResult } from '../memory/results.js';
import { setStatus } from '../memory/status.js';
import type { Work } from '../write.js';
import { settleHome } from './home.js';
import { byReflection } from './learn.js';
import { narrowLessons } from './narrow.js';
import { failuresIn, latestObservations, traceOf } from './observations.js';

const PAGE = 200;
const MOST_LESSONS = 100;
const MOST_EXAMPLES = 10;

interface Checkable extends Pitfall {
  memory: Rows.Memory;
  /** The latest task that met the failure. Only later ones can show that it has gone. */
  lastMet: Rows.Task;
}

/** Holds a project's lessons against a page of its new tasks: demotes what no longer holds, and narrows what holds in part. */
export async function revalidateLessons(deps: Deps, org: string): Promise<Page> {
  const { queries } = deps.db;
  const due = await queries.revalidation.findMany({ where: { org }, orderBy: { id: 'asc' }, take: PAGE });
  const tasks = await queries.task.findMany({
    where: { org, id: { in: due.map(({ taskId }) => taskId) } },
    orderBy: [{ startedAt: 'asc' }, { arrival: 'asc' }],
  });
  const counts = { demoted: 0, narrowed: 0 };
  for (const ofProject of tally(tasks, ({ project }) => project)) {
    const pitfalls = await pitfallsFor(queries, ofProject);
    const lessons = (
      await inSlices(deps, pitfalls, (work, memory) => checkable(work, memory, ofProject))
    ).flat();
    counts.demoted += sum(
      await inSlices(deps, ofProject, (work, task) => demoteRefuted(work, task, lessons)),
    );
    counts.narrowed += await inBulk(deps, (work) => narrowLessons(work, org, ofProject[0].project));
  }
  await queries.revalidation.deleteMany({ where: { id: { in: due.map(({ id }) => id) } } });
  return { more: due.length === PAGE, counts };
}

type OfProject = [Rows.Task, ...Rows.Task[]];

function pitfallsFor(queries: Queries, tasks: OfProject): Promise<Rows.Memory[]> {
  const [{ org, project }] = tasks;
  return queries.memory.findMany({
    where: {
      org,
      status: { in: ['trial', 'proven'] },
      signature: { not: null },
      NOT: [{ signature: { startsWith: 'journal:' } }, { signature: { startsWith: 'habit:' } }],
      OR: [
        { scope: projectScope(project) },
        { scope: { in: unique(tasks.map(({ user }) => userScope(user))) }, project },
      ],
    },
    orderBy: { taskCount: 'desc' },
    take: MOST_LESSONS,
  });
}

/** The lesson with its evidence, unless it has none in this project. */
async function checkable(work: Work, memory: Rows.Memory, tasks: OfProject): Promise<Checkable[]> {
  const [{ org, project }] = tasks;
  const signature = memory.signature ?? '';
  const [first, ...rest] = await latestObservations(work.tx, { org, project, signature, kind: 'failure' });
  if (!first) return [];
  const rows: [Rows.Observation, ...Rows.Observation[]] = [first, ...rest];
  // A newcomer's task makes a team of someone who worked alone.
  const joined = tasks.some(({ user }) => rows.every((row) => row.user !== user));
  const { scope } = joined ? await settleHome(work, rows) : memory;
  const examples = await examplesOf(work.tx, rows);
  return [{ memory: { ...memory, scope }, signature, observations: failuresIn(rows), ...examples }];
}

async function examplesOf(
  queries: Queries,
  rows: [Rows.Observation, ...Rows.Observation[]],
): Promise<Pick<Checkable, 'inputs' | 'lastMet'>> {
  const [{ org, signature }] = rows;
  const taskIds = rows.map(({ taskId }) => taskId);
  const failed = await queries.action.findMany({
    select: { input: true },
    where: { org, signature, taskId: { in: taskIds.slice(-MOST_EXAMPLES) } },
  });
  const lastMet = await queries.task.findFirstOrThrow({
    where: { org, id: { in: taskIds } },
    orderBy: [{ startedAt: 'desc' }, { arrival: 'desc' }],
  });
  return { inputs: failed.map(({ input }) => input), lastMet };
}

/** Each refuting task takes a lesson one step down. A person's word goes no lower than trial. */
async function demoteRefuted(work: Work, task: Rows.Task, lessons: Checkable[]): Promise<number> {
  const isLater = ({ startedAt, arrival }: Rows.Task): boolean =>
    (task.startedAt.getTime() - startedAt.getTime() || task.arrival - arrival) > 0;
  const own = [projectScope(task.project), userScope(task.user)];
  const open = lessons.filter(({ memory, lastMet }) => own.includes(memory.scope) && isLater(lastMet));
  const trace = open.length > 0 ? await traceOf(work.tx, task) : [];
  const by = byReflection(`What used to fail worked in the task ${task.id}, with no repair`);
  let demoted = 0;
  for (const lesson of open.filter((pitfall) => refutes(trace, pitfall))) {
    const memory = await holdMemory(work, lesson.memory, by);
    const counted = await work.tx.memoryResult.count({
      where: { memoryId: memory.id, taskId: task.id, actor: by.actor },
    });
    if (counted > 0 || !isLive(memory)) continue;
    await recordResult(work, memory, task, 'corrected', by.actor);
    await setStatus(
      work,
      memory,
      memory.status === 'trial' && memory.sourceType !== 'person' ? 'superseded' : 'trial',
      by,
    );
    demoted += 1;
  }
  return demoted;
}

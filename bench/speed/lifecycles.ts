import { setTimeout as sleep } from 'node:timers/promises';
import { Client as TemporalClient } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { Activities } from '../../activities/index.js';
import { packagePath } from '../../adapters/package-path.js';
import { startOptions } from '../../adapters/temporal/start-options.js';
import { warn } from '../../cli/output.js';
import type { Milestone, TaskProgress } from '../../domain/tasks/progress.js';
import { DAY, SECOND } from '../../domain/time.js';
import { type Ref, SIGNALS, type TaskInput } from '../../domain/workflow-contract.js';
import type { Undo } from '../../server/lifetime.js';
import { waitFor } from '../patience.js';
import { withUndo } from '../undo.js';
import type { Figure } from './figure.js';
import type { Options } from './options.js';
import { DEPLOYMENTS, type Server } from './servers.js';
import { msOf } from './timing.js';

const AGENTS = 8;
/** The server's chores, such as its tallies, follow a task by up to this long. They must not slow the bare workflows. */
const CHORES_END_IN = 6 * SECOND;
const PLACE = { project: 'shop', agentType: 'coding' };
/** Whether each of a task's attempts passes. */
const ATTEMPTS = [false, true];
const MILESTONES = ATTEMPTS.map((_, i) => ({ number: i + 1, attemptCount: i + 1, line: `Attempt ${i + 1}` }));
const EMPTY_ACTIVITIES: (keyof Activities)[] = [
  'default',
  'creditMemories',
  'saveJournalLesson',
  'addToReadme',
  'passToSelfImprover',
];

/** Takes one task from its start to its completion, and gives the id of its workflow. */
type Agent = (id: string) => Promise<string>;

/** Whole tasks through the API, against the same workflows signalled directly, with activities that do nothing. */
export async function timeLifecycles({ lifecycles }: Options): Promise<Figure[]> {
  Runtime.install({ logger: new DefaultLogger('ERROR'), shutdownSignals: [] });
  const figures: Figure[] = [];
  for (const start of DEPLOYMENTS)
    figures.push(...(await withUndo(async (undo) => compare(await start({}, undo), lifecycles, undo))));
  return figures;
}

async function compare(server: Server, count: number, undo: Undo): Promise<Figure[]> {
  const connection = await NativeConnection.connect({ address: server.temporalAddress });
  undo.push(() => connection.close());
  const temporal = new TemporalClient({ connection });
  const agents = { ours: throughApi(server), bare: await bare(connection, temporal, undo) };
  const half = Math.ceil(count / 2);
  const time = (side: keyof typeof agents, round: string, tasks: number): Promise<number> => {
    warn(`  ${server.name}: ${tasks} tasks, ${side}, ${round}`);
    return msOf(() => runRound(temporal, agents[side], `${side}-${round}`, tasks));
  };

  // Half of the bare workflows run before ours and half after, so that a drift in the machine favours neither.
  await time('bare', 'warm-up', half);
  const bareBefore = await time('bare', 'before', half);
  await time('ours', 'warm-up', half);
  const ours = await time('ours', 'timed', 2 * half);
  await sleep(CHORES_END_IN);
  const ms = { ours, bare: bareBefore + (await time('bare', 'after', half)) };
  const rate = (took: number): number => (2 * half * SECOND) / took;
  return [
    { name: `Task lifecycles, ${server.name}`, value: rate(ms.ours), unit: 'a second' },
    { name: '  of the bare workflows', value: rate(ms.bare), unit: 'a second' },
    { name: '  ours ÷ bare', value: ms.bare / ms.ours, unit: 'times', target: { least: 0.75 } },
  ];
}

/** Ends when every task's workflow has, and with it the task's outcome. */
async function runRound(temporal: TemporalClient, agent: Agent, round: string, tasks: number): Promise<void> {
  const ids = Array.from({ length: tasks }, (_, i) => `${round}-${i}`);
  const workflowIds: string[] = [];
  const work = async (): Promise<void> => {
    for (let id = ids.pop(); id; id = ids.pop()) workflowIds.push(await agent(id));
  };
  await Promise.all(Array.from({ length: AGENTS }, work));
  // One that the relay has yet to start is not found.
  for (const id of workflowIds)
    await waitFor(`the workflow ${id}`, () =>
      temporal.workflow
        .getHandle(id)
        .result()
        .catch(() => undefined),
    );
}

export function throughApi({ client }: Server): Agent {
  return async (id) => {
    const { task } = await client.startTask({ id, ...PLACE, title: `Fix the total of basket ${id}` });
    for (const passed of ATTEMPTS) {
      const tried = passed ? 'Summed in cents' : 'Rounded each line';
      await client.recordAttempt({
        id,
        tried,
        result: passed ? 'Passed' : 'Off by a cent',
        lesson: 'Prices are integer cents',
        passed,
      });
    }
    await client.completeTask({ id, outcome: 'succeeded' });
    return task.workflowId ?? '';
  };
}

async function bare(connection: NativeConnection, temporal: TemporalClient, undo: Undo): Promise<Agent> {
  const tasks = new Map<string, TaskProgress & { milestones: Milestone[] }>();
  const recorded = new Set<string>();
  const worker = await Worker.create({
    connection,
    taskQueue: 'bare',
    workflowBundle: { codePath: packagePath('dist/workflow-bundle.js') },
    activities: {
      ...Object.fromEntries(EMPTY_ACTIVITIES.map((name) => [name, async () => 0])),
      recordTaskResult: async ({ id }: Ref) => void recorded.add(id),
      // A run that loads its task again must not learn from it twice, which ours would not.
      loadTask: async ({ id }: Ref) => ({
        ...tasks.get(id),
        ...(recorded.has(id) && { outcomePending: false }),
      }),
    },
  });
  const running = worker.run();
  undo.push(
    () => running,
    () => worker.shutdown(),
  );
  const counts = { attemptCount: 0, maxAttempts: null, actionCount: 0, quietMs: 0, endedAt: null };
  const open: TaskProgress = { ...PLACE, ...counts, status: 'running', outcome: null, outcomePending: false };
  const done: TaskProgress = { ...open, status: 'done', outcome: 'succeeded', outcomePending: true };
  return async (id) => {
    const input: TaskInput = {
      org: 'bare',
      id,
      page: `http://127.0.0.1/dashboard/tasks/${id}`,
      idleMs: DAY,
      patience: { remindEveryMs: DAY, giveUpAfterMs: DAY },
    };
    const attributes = { org: 'bare', ...PLACE, status: 'running' };
    const workflow = { type: 'taskLifecycle', id: `task:${id}`, input, summary: 'A bare task', attributes };
    const start = startOptions(workflow, 'bare');
    const tell = (task: TaskProgress, attempts: number, signal: string): Promise<unknown> => {
      const milestones = MILESTONES.slice(0, attempts);
      tasks.set(id, { ...task, milestones });
      const { status, endedAt } = task;
      const signalArgs = [{ status, endedAt, ...(signal === SIGNALS.attempt && { milestones }) }];
      return temporal.workflow.signalWithStart(workflow.type, { ...start, signal, signalArgs });
    };
    await tell(open, 0, SIGNALS.changed);
    for (const { number } of MILESTONES) await tell(open, number, SIGNALS.attempt);
    await tell(done, ATTEMPTS.length, SIGNALS.changed);
    return start.workflowId;
  };
}

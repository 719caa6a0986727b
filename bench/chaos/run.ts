import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Connection, Client as TemporalClient } from '@temporalio/client';
import { openLog } from '../../adapters/log.js';
import { warn } from '../../cli/output.js';
import { DEFAULT_ORG } from '../../domain/access.js';
import { SECOND } from '../../domain/time.js';
import { migratedDatabase } from '../../server/database.js';
import type { Undo } from '../../server/lifetime.js';
import { readSettings } from '../../server/settings.js';
import { vaultFolder } from '../../worker/vault.js';
import { poll } from '../patience.js';
import { startHashEmbedder } from '../servers/embedder.js';
import { callerWith } from './caller.js';
import { type Execution, type Faults, judge } from './checks.js';
import { diceFor } from './dice.js';
import { diskAt } from './disk.js';
import { killerOf } from './killer.js';
import { AGENT, emptyLedger } from './ledger.js';
import type { Team } from './tasks.js';
import { apiUrls, type Folders, type StartTopology, type Topology } from './topologies.js';
import { leaveTasks, workTasks, wrapUp } from './workload.js';

export interface Plan {
  tasks: number;
  seed: number;
  killEvery: number;
  /** The root of a file system that the run may fill. */
  disk?: string;
}

export interface Result {
  kills: Record<string, number>;
  figures: Record<string, number>;
  faults: Faults;
}

const LEFT_SHARE = 0.1;
const SHORT_TIMEOUTS = { LESSONLOOP_IDLE_TIMEOUT: '20s', LESSONLOOP_REVIEW_TIMEOUT: '20s' };
const FOLLOWED = "WorkflowType IN ('taskLifecycle', 'taskOutcome', 'rulePromotion')";

export async function runChaos(
  start: StartTopology,
  plan: Plan,
  folders: Folders,
  undo: Undo,
): Promise<Result> {
  const { tasks, seed, killEvery } = plan;
  const embedder = await startHashEmbedder();
  undo.push(embedder.stop);
  const home = join(folders.data, 'home');
  const env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    LESSONLOOP_HOME: home,
    LESSONLOOP_PORT: '0',
    LESSONLOOP_RATE_LIMIT: '0',
    ...SHORT_TIMEOUTS,
    ...embedder.env,
  };
  const topology = await start(folders, env, undo);
  const { servers, stores, naps } = topology;
  const team = await teamAt(topology);
  const disks = (plan.disk ? [diskAt(plan.disk)] : []).map((disk) => ({
    ...disk,
    start: () => disk.start().then(topology.afterFullDisk),
  }));
  const killer = killerOf([...servers, ...stores, ...disks], seed, killEvery);
  const before = async (task: number): Promise<void> => {
    if (task % 100 === 0) warn(`Task ${task} of ${tasks}, after ${Math.round(process.uptime())} s`);
    if (naps && task % (2 * killEvery) === killEvery) {
      await killer.recovered();
      await naps.take(diceFor(seed, 'nap', task));
    }
    await killer.reach(task);
  };

  const left = Math.ceil(tasks * LEFT_SHARE);
  await leaveTasks(team, { seed, before, from: 0, to: left });
  // The rest run with the default timeouts of hours and days, so that no timer can cover for a lost signal.
  await killer.recovered();
  for (const name of Object.keys(SHORT_TIMEOUTS)) delete env[name];
  await Promise.all(servers.map((server) => server.kill().then(server.start)));
  await workTasks(team, { seed, before, from: left, to: tasks });
  await killer.recovered();

  const calmSince = performance.now();
  await settle(team);
  const catchingUp = (performance.now() - calmSince) / SECOND;
  await wrapUp(team);
  await settle(team);
  const executions = await executionsAt(topology);

  const crashes = servers.flatMap(({ name, crashes }) => Array<string>(crashes()).fill(name));
  await Promise.all(servers.map(({ stop }) => stop()));
  const db = await migratedDatabase(readSettings(env), openLog(join(folders.logs, 'checks.log'), 'warn'));
  undo.push(db.close);
  const { ledger } = team;
  const vault = filesIn(vaultFolder(home, DEFAULT_ORG));
  return {
    kills: killer.kills,
    figures: {
      ...naps?.figures,
      'Requests that met an outage': ledger.unanswered.length,
      'Requests refused for a full disk': ledger.refusedForRoom,
      'Rows held against replies': ledger.facts.length,
      Proposals: await db.queries.proposal.count(),
      'Memories forgotten': ledger.forgotten.length,
      Reflections: await db.queries.run.count({ where: { playbook: 'reflection' } }),
      'Workflows of tasks and proposals': executions.length,
      'Files in the vault': vault.size,
      'Seconds to catch up': Math.round(catchingUp),
    },
    faults: {
      ...(await judge({ ledger, queries: db.queries, executions, vault, crashes })),
      ...(naps && { 'Requests that did not wake it': naps.unanswered }),
    },
  };
}

async function teamAt(topology: Topology): Promise<Team> {
  const ledger = emptyLedger();
  const as = (token: string) => callerWith(token, () => apiUrls(topology), ledger);
  const reviewer = as(topology.adminToken);
  const { token } = await reviewer((api) => api.createToken({ role: 'agent', user: AGENT }));
  return { agent: as(token), reviewer, ledger };
}

/** Waits while work is on its way. What never ends is left for the checks to name. */
async function settle({ reviewer }: Team): Promise<void> {
  await poll(async () => {
    const { tasks, outbox } = (await reviewer((api) => api.getHealth())).health;
    const { vault } = await reviewer((api) => api.getVault());
    return !(tasks.running || tasks['needs-human'] || outbox.backlog || vault.pending);
  }, SECOND);
}

async function executionsAt({ temporalAddress }: Topology): Promise<Execution[]> {
  const connection = Connection.lazy({ address: temporalAddress() });
  const { workflow } = new TemporalClient({ connection });
  try {
    const running = `${FOLLOWED} AND ExecutionStatus = 'Running'`;
    await poll(async () => (await workflow.count(running)).count === 0, SECOND);
    const executions: Execution[] = [];
    for await (const { workflowId, status } of workflow.list({ query: FOLLOWED }))
      executions.push({ workflowId, status: status.name });
    return executions;
  } finally {
    await connection.close();
  }
}

function filesIn(root: string): Map<string, string> {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));
}

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { databaseIn } from '../adapters/temporal/dev-server.js';
import { sqliteBytesUsed } from '../adapters/temporal/sqlite-file.js';
import { connectTemporal } from '../adapters/temporal/temporal.js';
import { importPaths } from '../cli/import/run.js';
import { report } from '../cli/output.js';
import { runToEnd } from '../cli/run-playbook.js';
import { stopServer } from '../cli/service/background.js';
import { DEFAULT_ORG } from '../domain/access.js';
import { PLAYBOOKS, PlaybookName } from '../domain/playbooks.js';
import { DAY, later, SECOND } from '../domain/time.js';
import type { Undo } from '../server/lifetime.js';
import { expireActions } from '../services/memory/audit.js';
import type { Deps } from '../services/store/deps.js';
import { waitFor } from './patience.js';
import { describeFigures, type Figure } from './speed/figure.js';
import { throughApi } from './speed/lifecycles.js';
import { type Server, startEmbedded } from './speed/servers.js';
import { withStore } from './store.js';
import { withUndo } from './undo.js';

const TASKS_A_DAY = 20;
/** Of actions, and of Temporal's finished runs. */
const DAYS_KEPT = 30;
const LIVE_TASKS = 60;
const ROUNDS = 8;
/** Temporal writes and deletes a little after it answers. */
const TEMPORAL_SETTLES = 5 * SECOND;

export function addDisk(program: Command): void {
  program
    .command('disk')
    .description('how much disk the embedded server takes for a task, and in a year')
    .requiredOption('--tasks <file>', 'task records that stand for daily work')
    .action(async ({ tasks }: { tasks: string }, command: Command) =>
      report(command, await withUndo((undo) => measureDisk(tasks, undo)), describeFigures),
    );
}

async function measureDisk(file: string, undo: Undo): Promise<Figure[]> {
  const [database, temporal] = [await databaseGrowth(file, undo), await temporalGrowth(undo)];
  const inAYear = {
    database: database.empty + TASKS_A_DAY * (365 * database.kept + DAYS_KEPT * database.expiring),
    temporal: temporal.empty + DAYS_KEPT * (TASKS_A_DAY * temporal.task + temporal.idleDay),
  };
  const megabytes = (name: string, bytes: number): Figure => ({ name, value: bytes / 1e6, unit: 'MB' });
  return [
    megabytes('The database, empty', database.empty),
    megabytes('  1,000 tasks, for good', 1_000 * database.kept),
    megabytes(`  1,000 tasks, for ${DAYS_KEPT} days`, 1_000 * database.expiring),
    megabytes(`  after a year of ${TASKS_A_DAY} tasks a day`, inAYear.database),
    megabytes("Temporal's file, empty", temporal.empty),
    megabytes('  1,000 tasks', 1_000 * temporal.task),
    megabytes("  a day's scheduled runs", temporal.idleDay),
    megabytes('  after that year, with no limit', inAYear.temporal),
    { name: '  freed by deleting the finished runs', value: 100 * temporal.freed, unit: '%' },
  ];
}

/** In bytes, and for each task. Tables are measured without their dead rows, whose room is used again. */
async function databaseGrowth(
  file: string,
  undo: Undo,
): Promise<Record<'empty' | 'kept' | 'expiring', number>> {
  const size = async ({ db }: Deps): Promise<number> => {
    await db.scrub();
    const [row] = await db.queries.$queryRaw<{ bytes: bigint }[]>`
      SELECT sum(pg_database_size(oid))::bigint AS bytes FROM pg_database`;
    return Number(row?.bytes);
  };
  const [blank, used] = [await startEmbedded({}, undo), await startEmbedded({}, undo)];
  const { created } = await importPaths(used.client, [file], {});
  await runToEnd(used.client, 'reflection');
  await Promise.all([stopServer(blank.home), stopServer(used.home)]);

  const empty = await withStore({ LESSONLOOP_HOME: blank.home }, size);
  return withStore({ LESSONLOOP_HOME: used.home }, async (deps) => {
    const fresh = await size(deps);
    deps.now = () => later(new Date(), (DAYS_KEPT + 1) * DAY);
    while ((await expireActions(deps, DEFAULT_ORG)).more);
    const old = await size(deps);
    return { empty, kept: (old - empty) / created, expiring: (fresh - old) / created };
  });
}

/** In bytes, but for `freed`, which is a share. */
async function temporalGrowth(undo: Undo): Promise<Record<'empty' | 'task' | 'idleDay' | 'freed', number>> {
  const server = await startEmbedded({}, undo);
  const used = (): Promise<number> =>
    sleep(TEMPORAL_SETTLES).then(() => sqliteBytesUsed(databaseIn(join(server.home, 'temporal'))));
  const growthBy = async (times: number, work: (turn: number) => Promise<unknown>): Promise<number> => {
    const before = await used();
    for (let turn = 0; turn < times; turn++) await work(turn);
    await waitFor('the outbox', async () => (await server.client.getHealth()).health.outbox.backlog === 0);
    return ((await used()) - before) / times;
  };

  const empty = await used();
  let idleDay = 0;
  for (const name of PlaybookName.options)
    idleDay +=
      (await growthBy(ROUNDS, () => runToEnd(server.client, name))) * (DAY / PLAYBOOKS[name].everyMs);
  const task = await growthBy(LIVE_TASKS, (turn) => throughApi(server)(`task-${turn}`));
  const full = await used();
  await deleteFinishedRuns(server);
  return { empty, task, idleDay, freed: (full - (await used())) / (full - empty) };
}

/** As the server does once its file is at the limit. */
async function deleteFinishedRuns({ client, temporalAddress: address }: Server): Promise<void> {
  const [playbook] = (await client.listPlaybooks()).playbooks;
  const installation = playbook?.scheduleId.split(':').at(-1) ?? '';
  const temporal = connectTemporal(
    { connection: { address }, namespace: 'default', embedded: true },
    installation,
  );
  await waitFor(
    'the runs to go',
    async () => (await temporal.deleteOldestRuns(later(new Date(), DAY))) === 0,
  );
  await temporal.close();
}

import { lock } from '../../adapters/database/database.js';
import type { ScheduleState } from '../../adapters/temporal/schedules.js';
import { Refusal } from '../../domain/errors.js';
import { dashboardPage } from '../../domain/links.js';
import {
  defaultTiming,
  PLAYBOOKS,
  type Playbook,
  PlaybookName,
  type Retiming,
  retimed,
  Timing,
} from '../../domain/playbooks.js';
import { SECOND } from '../../domain/time.js';
import type { WorkflowStart } from '../../domain/workflow-contract.js';
import { type PlaybookInput, workflowId } from '../../domain/workflow-contract.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { readUntil } from '../store/read-until.js';
import { type Caller, firstReply, transact, write } from '../store/write.js';
import { lastRun, queueRun } from './runs.js';

/** What it takes to start workflows and schedules. */
export type Scheduling = 'temporal' | 'installation' | 'dashboardUrl';

const scheduleId = (
  { installation }: Pick<Deps, 'installation'>,
  org: string,
  playbook: PlaybookName,
): string => workflowId(installation, org, playbook, 'scheduled');

export function playbookStart(
  { dashboardUrl }: Pick<Deps, 'dashboardUrl'>,
  org: string,
  playbook: PlaybookName,
  id: string,
): WorkflowStart {
  const { workflowType, description } = PLAYBOOKS[playbook];
  const input: PlaybookInput = { org, page: dashboardPage(dashboardUrl, 'playbooks') };
  return {
    type: workflowType,
    id,
    input,
    summary: `${description} for \`${org}\``,
    attributes: { org, status: 'queued' },
  };
}

async function chosenTiming({ db }: Pick<Deps, 'db'>, org: string, playbook: PlaybookName): Promise<Timing> {
  const choice = await db.queries.scheduleChoice.findUnique({ where: { org_playbook: { org, playbook } } });
  return choice ? Timing.parse(choice) : defaultTiming(playbook);
}

/** Temporal's schedule is the truth, since an operator may change it there. A missing one is made as last chosen. */
async function ensureSchedule(
  deps: Pick<Deps, 'db' | Scheduling>,
  org: string,
  playbook: PlaybookName,
): Promise<ScheduleState | undefined> {
  const { schedules } = deps.temporal;
  const id = scheduleId(deps, org, playbook);
  const existing = await schedules.describe(id);
  if (existing) return existing;
  await deps.temporal.prepare();
  await schedules.create(playbookStart(deps, org, playbook, id), await chosenTiming(deps, org, playbook));
  return schedules.describe(id);
}

/** Makes the schedules that are missing, and runs once each playbook whose time passed while nothing was running. */
export async function ensureSchedules(deps: StoreWith<Scheduling>, org: string): Promise<void> {
  for (const playbook of PlaybookName.options) {
    const state = await ensureSchedule(deps, org, playbook);
    const start = playbookStart(deps, org, playbook, scheduleId(deps, org, playbook));
    // The dashboard has moved, or 0.1.0 made the schedule.
    if (state && state.page !== start.input.page) await deps.temporal.schedules.replaceWorkflow(start);
    if (state && !state.paused) await catchUp(deps, org, playbook);
  }
}

/** Runs a playbook ahead of its time, unless someone has paused it, here or in Temporal. */
export async function runEarly(
  deps: StoreWith<Scheduling>,
  org: string,
  playbook: PlaybookName,
): Promise<void> {
  const schedule = await deps.temporal.schedules.describe(scheduleId(deps, org, playbook));
  const { paused } = schedule ?? (await chosenTiming(deps, org, playbook));
  if (!paused) await transact(deps, (work) => queueRun(work, org, playbook));
}

async function catchUp(deps: StoreWith<Scheduling>, org: string, playbook: PlaybookName): Promise<void> {
  const { queries } = deps.db;
  const last = await lastRun(queries, org, playbook);
  const since = (last ?? (await queries.organisation.findUnique({ where: { id: org } })))?.createdAt;
  const id = scheduleId(deps, org, playbook);
  if (!since || !(await deps.temporal.schedules.isOverdue(id, new Date(since), deps.now()))) return;
  await transact(deps, async (work) => {
    // Another worker's sweep may have been first.
    await lock(work.tx, 'runs', org, playbook);
    if ((await lastRun(work.tx, org, playbook))?.id === last?.id)
      await queueRun(work, org, playbook, 'schedule');
  });
}

async function playbookView(
  deps: Pick<Deps, 'db' | 'installation'>,
  org: string,
  name: PlaybookName,
  chosen: Timing,
  state?: ScheduleState,
): Promise<Playbook> {
  const { every, paused, nextRunAt } = state ?? { ...chosen, nextRunAt: null };
  return {
    name,
    description: PLAYBOOKS[name].description,
    scheduleId: scheduleId(deps, org, name),
    every,
    cron: every ? null : chosen.cron,
    paused,
    nextRunAt,
    lastRun: await lastRun(deps.db.queries, org, name),
  };
}

/** While Temporal is away, this gives the timings as they were last chosen. */
export async function listPlaybooks(
  deps: Pick<Deps, 'db' | Scheduling>,
  { org }: Caller,
): Promise<Playbook[]> {
  const reachable = await deps.temporal.reachable();
  return Promise.all(
    PlaybookName.options.map(async (name) => {
      const state = reachable ? await ensureSchedule(deps, org, name).catch(() => undefined) : undefined;
      return playbookView(deps, org, name, await chosenTiming(deps, org, name), state);
    }),
  );
}

export async function schedulePlaybook(
  deps: StoreWith<Scheduling>,
  caller: Caller,
  playbook: PlaybookName,
  change: Retiming,
): Promise<Playbook> {
  const repeated = await firstReply<Playbook>(deps.db.queries, caller.idempotency);
  if (repeated) return repeated;

  const { org } = caller;
  const state = await applyInTemporal(deps, org, playbook, change).catch((err: unknown) => {
    if (err instanceof Refusal) throw err;
    deps.log.warn({ err }, 'A schedule could not be changed');
    throw new Refusal('UNAVAILABLE', 'Temporal cannot be reached, so the schedule was not changed.');
  });
  const timing = retimed(await chosenTiming(deps, org, playbook), change);
  const view = await playbookView(deps, org, playbook, timing, state);
  return write(deps, caller, async ({ tx }) => {
    await tx.scheduleChoice.upsert({
      where: { org_playbook: { org, playbook } },
      create: { org, playbook, ...timing },
      update: timing,
    });
    return view;
  });
}

async function applyInTemporal(
  deps: Pick<Deps, 'db' | Scheduling>,
  org: string,
  playbook: PlaybookName,
  change: Retiming,
): Promise<ScheduleState | undefined> {
  const { schedules } = deps.temporal;
  const id = scheduleId(deps, org, playbook);
  const before = await ensureSchedule(deps, org, playbook);
  const now = before?.every ?? (await chosenTiming(deps, org, playbook)).cron;
  if (change.ifTiming && change.ifTiming !== now)
    throw new Refusal('STALE_REVISION', 'This schedule was changed meanwhile.', { timing: now });
  const timing = retimed({ every: null, cron: null, paused: before?.paused ?? false }, change);
  await schedules.update(id, timing);
  // Temporal applies an update a moment after it accepts it.
  const applied = (state?: ScheduleState): boolean =>
    state?.paused === timing.paused && (state.every === timing.every || !(timing.every || timing.cron));
  return readUntil(2 * SECOND, () => schedules.describe(id), applied);
}

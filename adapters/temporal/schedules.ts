import {
  type Client,
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  type ScheduleOptionsStartWorkflowAction,
  type ScheduleSpec,
  type Workflow,
} from '@temporalio/client';
import { msToTs } from '@temporalio/common';
import { messageOf, Refusal } from '../../domain/errors.js';
import { Duration } from '../../domain/parse.js';
import type { Timing } from '../../domain/playbooks.js';
import { formatDuration, HOUR, later } from '../../domain/time.js';
import type { WorkflowStart } from '../../domain/workflow-contract.js';
import { requireFiring } from './cron.js';
import { GRPC, grpcCode } from './grpc.js';
import { startOptions } from './start-options.js';

export interface ScheduleState {
  /** Null for a calendar. Temporal does not give back the cron text that made one. */
  every: string | null;
  paused: boolean;
  nextRunAt: string | null;
  /** The page in the dashboard that its runs link to. */
  page?: string;
}

export interface Schedules {
  describe(id: string): Promise<ScheduleState | undefined>;
  /** Makes the schedule, whose id is the workflow's, unless it exists. */
  create(workflow: WorkflowStart, timing: Timing): Promise<void>;
  /** Changes what the schedule starts, and nothing else. */
  replaceWorkflow(workflow: WorkflowStart): Promise<void>;
  /** With neither `every` nor `cron`, the times stay as they are. */
  update(id: string, timing: Timing): Promise<void>;
  /** Whether its latest time lies after `lastRun`, and so long before `now` that Temporal has let it go. */
  isOverdue(id: string, lastRun: Date, now: Date): Promise<boolean>;
}

/** One run catches up on everything. Where a sleep outlasts the window, the sweep starts that run: see `isOverdue`. */
const POLICIES = { overlap: 'SKIP', catchupWindow: HOUR } as const;

function specFor({ every, cron }: Timing): ScheduleSpec | undefined {
  if (cron) return { cronExpressions: [cron] };
  return every ? { intervals: [{ every: Duration.parse(every) }] } : undefined;
}

export function createSchedules(
  client: Client,
  taskQueue: string,
  call: <T>(work: () => Promise<T>) => Promise<T>,
): Schedules {
  const actionOf = (workflow: WorkflowStart): ScheduleOptionsStartWorkflowAction<Workflow> => ({
    type: 'startWorkflow',
    workflowType: workflow.type,
    ...startOptions(workflow, taskQueue),
  });

  return {
    async describe(id) {
      try {
        const { spec, state, info, action } = await call(() => client.schedule.getHandle(id).describe());
        const every = spec.intervals?.[0]?.every;
        const next = state.paused ? undefined : info.nextActionTimes[0];
        return {
          every: every ? formatDuration(every) : null,
          paused: state.paused,
          nextRunAt: next?.toISOString() ?? null,
          page: Object(action.args?.[0]).page,
        };
      } catch (error) {
        if (error instanceof ScheduleNotFoundError) return undefined;
        throw error;
      }
    },

    async create(workflow, timing) {
      try {
        await call(() =>
          client.schedule.create({
            scheduleId: workflow.id,
            spec: specFor(timing) ?? {},
            policies: POLICIES,
            state: { paused: timing.paused },
            action: actionOf(workflow),
          }),
        );
      } catch (error) {
        if (!(error instanceof ScheduleAlreadyRunning)) throw error;
      }
    },

    replaceWorkflow: (workflow) =>
      call(() =>
        client.schedule
          .getHandle(workflow.id)
          .update((previous) => ({ ...previous, action: actionOf(workflow) })),
      ),

    async isOverdue(scheduleId, lastRun, now) {
      const firesBetween = async (start: Date, end: Date): Promise<boolean> => {
        const { namespace } = client.options;
        const request = {
          namespace,
          scheduleId,
          startTime: msToTs(start.getTime()),
          endTime: msToTs(end.getTime()),
        };
        const { startTime } = await call(() => client.workflowService.listScheduleMatchingTimes(request));
        return startTime.length > 0;
      };
      const window = later(now, -POLICIES.catchupWindow);
      return lastRun < window && (await firesBetween(lastRun, window)) && !(await firesBetween(window, now));
    },

    async update(id, timing) {
      try {
        const { cron } = timing;
        if (cron) await call(() => requireFiring(client, taskQueue, cron));
        await call(() =>
          client.schedule.getHandle(id).update((previous) => ({
            ...previous,
            spec: specFor(timing) ?? previous.spec,
            state: { ...previous.state, paused: timing.paused },
          })),
        );
      } catch (error) {
        // The client turns some of the server's complaints about a schedule into a TypeError.
        if (grpcCode(error) !== GRPC.invalidArgument && !(error instanceof TypeError)) throw error;
        const cause = error instanceof Error ? (error.cause ?? error) : error;
        throw new Refusal(
          'INVALID',
          `Temporal refused this timing: ${messageOf(cause).replace(/^\d+ \w+: /, '')}`,
        );
      }
    },
  };
}

import {
  Client,
  Connection,
  WorkflowExecutionAlreadyStartedError,
  WorkflowNotFoundError,
} from '@temporalio/client';
import proto from '@temporalio/proto';
import { DAY, MINUTE, SECOND } from '../../domain/time.js';
import type { WorkflowStart } from '../../domain/workflow-contract.js';
import { SEARCH_ATTRIBUTES, taskQueue } from '../../domain/workflow-contract.js';
import { clientOptions, type Endpoint, GRPC, grpcCode } from './grpc.js';
import { nextDue } from './next-due.js';
import { deleteOldestRuns } from './old-runs.js';
import { createSchedules, type Schedules } from './schedules.js';
import { startOptions } from './start-options.js';

export interface TemporalTarget {
  connection: Endpoint;
  namespace: string;
  /** We run this server, so its settings are ours to change. */
  embedded: boolean;
  /** Whether its file has passed the size that we allow it. */
  isFull?(): boolean;
}

/** Every call has a deadline, so that nothing hangs while Temporal is away. */
export interface Temporal {
  /** Registers what our workflows need. Safe to repeat. */
  prepare(): Promise<void>;
  reachable(): Promise<boolean>;
  /** Starts the workflow unless it is running. */
  start(workflow: WorkflowStart): Promise<void>;
  /** Signals the workflow if it is running. */
  signal(workflowId: string, name: string): Promise<void>;
  terminate(workflowId: string, reason: string): Promise<unknown>;
  /** Whether the workflow's latest run was cancelled or terminated. */
  wasStopped(workflowId: string): Promise<boolean>;
  /** The ids of this installation's running workflows. It may lag by a moment. */
  runningIds(): Promise<Set<string>>;
  /** When a schedule, a timer or a retry next falls due. Past, if work is under way. */
  nextDue(): Promise<Date | undefined>;
  /** Deletes a few of the runs that ended longest ago, and counts them. */
  deleteOldestRuns(now: Date): Promise<number>;
  schedules: Schedules;
  close(): Promise<void>;
}

const CALL_DEADLINE = 5 * SECOND;
/** After Temporal's start, the first question to a schedule waits five seconds for the worker that it had before. */
const SCHEDULE_DEADLINE = 12 * SECOND;
/** The dev server's default is a day, which hides last week's runs from the UI. */
const EMBEDDED_RETENTION = 30 * DAY;

export function connectTemporal(
  { connection: options, namespace, embedded }: TemporalTarget,
  installation: string,
): Temporal {
  const connection = Connection.lazy(clientOptions(options, { 'grpc.max_reconnect_backoff_ms': SECOND }));
  const client = new Client({ connection, namespace });
  const queue = taskQueue(installation);
  const underWay = new Set<Promise<unknown>>();

  function call<T>(work: () => Promise<T>, deadline = CALL_DEADLINE): Promise<T> {
    const answer = connection.withDeadline(Date.now() + deadline, work);
    underWay.add(answer);
    return answer.finally(() => underWay.delete(answer));
  }

  /** The SDK's timer for a retry would throw on a closed connection, where no one can catch it. */
  async function close(): Promise<void> {
    if (underWay.size === 0) await connection.close();
    else void Promise.allSettled(underWay).then(close);
  }

  async function registerAttributes(): Promise<void> {
    const { customAttributes } = await connection.operatorService.listSearchAttributes({ namespace });
    const keyword = proto.temporal.api.enums.v1.IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD;
    const missing = Object.values(SEARCH_ATTRIBUTES).filter((name) => !(name in customAttributes));
    if (missing.length === 0) return;
    const searchAttributes = Object.fromEntries(missing.map((name) => [name, keyword]));
    await connection.operatorService.addSearchAttributes({ namespace, searchAttributes });
    if (!embedded) return;
    const workflowExecutionRetentionTtl = proto.google.protobuf.Duration.fromObject({
      seconds: EMBEDDED_RETENTION / SECOND,
    });
    await connection.workflowService.updateNamespace({
      namespace,
      config: { workflowExecutionRetentionTtl },
    });
  }

  async function start(workflow: WorkflowStart): Promise<void> {
    const { type, signal } = workflow;
    const common = startOptions(workflow, queue);
    try {
      const signalArgs: object[] = signal?.payload ? [signal.payload] : [];
      if (!signal) await client.workflow.start(type, common);
      else await client.workflow.signalWithStart(type, { ...common, signal: signal.name, signalArgs });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
  }

  async function runningIds(): Promise<Set<string>> {
    const ids = new Set<string>();
    const query = `TaskQueue = '${queue}' AND ExecutionStatus = 'Running'`;
    for await (const { workflowId } of client.workflow.list({ query })) ids.add(workflowId);
    return ids;
  }

  return {
    prepare: () =>
      call(registerAttributes).catch((error: unknown) => {
        // Temporal Cloud keeps this API to itself: there, an operator registers the attributes.
        if (![GRPC.permissionDenied, GRPC.unimplemented].includes(grpcCode(error))) throw error;
      }),
    reachable: () =>
      call(() => connection.workflowService.getSystemInfo({}), SECOND).then(
        () => true,
        () => false,
      ),
    start: (workflow) => call(() => start(workflow)),
    signal: (id, name) =>
      call(() => client.workflow.getHandle(id).signal(name)).catch((error: unknown) => {
        if (!(error instanceof WorkflowNotFoundError)) throw error;
      }),
    terminate: (id, reason) => call(() => client.workflow.getHandle(id).terminate(reason)),
    wasStopped: (id) =>
      call(() => client.workflow.getHandle(id).describe()).then(
        ({ status }) => status.name === 'CANCELLED' || status.name === 'TERMINATED',
        (error: unknown) => {
          if (error instanceof WorkflowNotFoundError) return false;
          throw error;
        },
      ),
    runningIds: () => call(runningIds, 30 * SECOND),
    nextDue: () => call(() => nextDue(client, runningIds), 30 * SECOND),
    deleteOldestRuns: (now) => call(() => deleteOldestRuns(client, queue, now), MINUTE),
    schedules: createSchedules(client, queue, (work) => call(work, SCHEDULE_DEADLINE)),
    close,
  };
}

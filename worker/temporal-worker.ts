import {
  DefaultLogger,
  makeTelemetryFilterString,
  NativeConnection,
  Runtime,
  Worker,
} from '@temporalio/worker';
import { createActivities } from '../activities/index.js';
import type { Log } from '../adapters/log.js';
import { packagePath } from '../adapters/package-path.js';
import { workerOptions } from '../adapters/temporal/grpc.js';
import type { TemporalTarget } from '../adapters/temporal/temporal.js';
import { taskQueue } from '../domain/workflow-contract.js';
import type { Deps } from '../services/store/deps.js';

let runtimeInstalled = false;

/** The SDK has one runtime for the process. Left alone, it logs to the terminal and takes over Ctrl-C. */
function installRuntime(log: Log): void {
  if (runtimeInstalled) return;
  runtimeInstalled = true;
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('WARN', ({ message, meta }) =>
      log.warn({ err: meta?.error, workflowId: meta?.workflowId }, message),
    ),
    telemetryOptions: {
      logging: { filter: makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }), forward: {} },
    },
  });
}

/** Runs workflows and activities until `stopping`. Rejects if Temporal is away at first; later outages it outwaits. */
export async function serveTaskQueue(
  deps: Deps,
  target: TemporalTarget,
  stopping: AbortSignal,
): Promise<void> {
  installRuntime(deps.log);
  const connection = await NativeConnection.connect(workerOptions(target.connection));
  try {
    await deps.temporal.prepare();
    const worker = await Worker.create({
      connection,
      namespace: target.namespace,
      taskQueue: taskQueue(deps.installation),
      workflowBundle: { codePath: packagePath('dist/workflow-bundle.js') },
      activities: createActivities(deps),
      // The default is sized to the heap. Most open workflows only wait, and replay in a moment.
      maxCachedWorkflows: 200,
      // How long a killed worker delays the workflows that it had cached.
      stickyQueueScheduleToStartTimeout: '3s',
      shutdownGraceTime: '1s',
    });
    await worker.runUntil(aborted(stopping));
  } finally {
    await connection.close();
  }
}

function aborted(signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) =>
    signal.aborted ? resolve(true) : signal.addEventListener('abort', resolve, { once: true }),
  );
}

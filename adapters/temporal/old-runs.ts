import type { Client } from '@temporalio/client';
import { HOUR } from '../../domain/time.js';
import { GRPC, grpcCode } from './grpc.js';

/** An operator may be looking at these, and the sweep reads how they ended. */
const KEPT_FOR = HOUR;
/** So little goes at once that the file stays near its limit, and Temporal has deleted it by the next look. */
const SHARE = 0.05;

/** Deletes the oldest twentieth of the task queue's finished runs, and counts them. */
export async function deleteOldestRuns(client: Client, taskQueue: string, now: Date): Promise<number> {
  const { namespace } = client.options;
  const before = new Date(now.getTime() - KEPT_FOR).toISOString();
  const query = `TaskQueue = '${taskQueue}' AND CloseTime < '${before}'`;
  // They are listed newest first, and a database of SQL can be asked for no other order.
  const runs: { workflowId: string; runId: string }[] = [];
  for await (const { workflowId, runId } of client.workflow.list({ query })) runs.push({ workflowId, runId });
  const oldest = runs.slice(Math.floor(runs.length * (1 - SHARE)));
  for (const workflowExecution of oldest)
    await client.workflowService
      .deleteWorkflowExecution({ namespace, workflowExecution })
      .catch((error: unknown) => {
        if (grpcCode(error) !== GRPC.notFound) throw error; // A deleted run is listed for a moment longer.
      });
  return oldest.length;
}

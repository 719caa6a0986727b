import { DEFAULT_ORG } from '../domain/access.js';
import type { StoreWith } from '../services/store/deps.js';
import { recountSome } from '../services/store/tallies.js';
import type { Caller } from '../services/store/write.js';

const PROJECTS = 100;
const MEMORIES_A_TASK = 10;
const ACTIONS_A_TASK = 20;
const ERRORS = 7;
const DIMENSIONS = 384;
const RECOUNTED_AT_ONCE = 5_000;

export const REVIEWER: Caller = { org: DEFAULT_ORG, user: 'me', role: 'reviewer', firstAdmin: false };

/** Half a year of a busy installation, inserted with SQL. Each memory has a task, a vector, a note and a delivery. */
export async function fillLargeStore(deps: StoreWith<'priority'>, memories: number): Promise<void> {
  const { queries, maintain } = deps.db;
  const [org, tasks] = [DEFAULT_ORG, Math.ceil(memories / MEMORIES_A_TASK)];
  await queries.$executeRaw`
    INSERT INTO "Task" (org, id, "user", project, "agentType", title, paths, steps, status, outcome, "actionCount",
      "holdoutShare", "heldOut", "startedAt", "lastActivityAt", "endedAt")
    SELECT ${org}, 'task_' || i, 'me', 'p' || i % ${PROJECTS}, 'type' || i % 3, 'Task ' || i, '{}', '{}', 'done',
      'succeeded', ${ACTIONS_A_TASK}, 0.1, i % 11 = 0, at, at, at
    FROM generate_series(0, ${tasks}::int - 1) i, LATERAL (SELECT now() - interval '180 days' * (1 - i::float / ${tasks}) AS at) t`;
  await queries.$executeRaw`
    INSERT INTO "Action" (org, "taskId", position, "receivedAt", tool, input, ok, excerpt, signature, verdict, reading)
    SELECT org, id, i, now(), 'bash', 'make target-' || i, error IS NULL, error, error, CASE WHEN error IS NULL THEN 'passed' ELSE 'failed' END,
      CASE WHEN error IS NULL THEN '{}' ELSE jsonb_build_object('diagnostics', jsonb_build_array(jsonb_build_object(
        'cause', 'work', 'signature', error, 'family', error, 'message', error, 'subject', NULL, 'files', '[]'::jsonb))) END
    FROM "Task", generate_series(1, ${ACTIONS_A_TASK}::int) i,
      LATERAL (SELECT CASE WHEN i % 5 = 0 THEN 'error ' || (arrival + i) % ${ERRORS} END AS error) e`;
  await queries.$executeRaw`
    INSERT INTO "Memory" (id, org, scope, kind, status, owner, "sourceType", title, text, "textHash", signature,
      citations, tags, paths, operations, stages, terms, "createdAt", "updatedAt")
    SELECT 'mem_' || arrival || '_' || i, org, 'project:' || project, 'insight', 'trial', 'me', 'agent', left(text, 80), text,
      md5(text), CASE WHEN i = 1 THEN 'error ' || arrival END, '[]', '{}', '{}', '{}', '{}', '{}', "endedAt", "endedAt"
    FROM "Task", generate_series(1, ${MEMORIES_A_TASK}::int) i, concat('Run step ', i, ' of ', id,
      ' before the tests of this project, since they read the files that it writes and fail without them.') text`;
  await queries.$executeRaw`
    INSERT INTO "Source" ("memoryId", type, ref, "createdAt")
    SELECT id, 'task', 'task_' || split_part(id, '_', 2)::int - 1, "createdAt" FROM "Memory"`;
  await queries.$executeRaw`
    INSERT INTO "Delivery" (org, "memoryId", "taskId", channel, why, "createdAt")
    SELECT ${org}, "memoryId", ref, 'context', 'It matches the task', "createdAt" FROM "Source"`;
  await queries.$executeRaw`
    INSERT INTO "VaultFile" (org, subject, path, scope, stamp, baseline, links)
    SELECT org, id, scope || '/' || title || '.md', scope, "textHash", jsonb_build_object('title', title, 'text', "textHash"), '{}'
    FROM "Memory"`;
  await queries.$executeRaw`TRUNCATE "VaultChange"`;
  await queries.$executeRaw`
    UPDATE "Embedding" SET space = 'bench', vector = (SELECT array_fill(0.05, ARRAY[${DIMENSIONS}::int])::vector)`;
  await deps.db.analyseGrown();
  while (await recountSome(deps, RECOUNTED_AT_ONCE)) await deps.db.analyseGrown();
  await maintain();
}

import type { Page } from '../../domain/playbooks.js';
import { OPEN_STATUSES } from '../../domain/tasks/task.js';
import { DAY, later } from '../../domain/time.js';
import type { Store } from '../store/deps.js';
import { transact } from '../store/write.js';

/** Of deliveries and experiences. Proof rests on sources and results, and impact on tasks, which all stay. */
const HISTORY_LIFETIME = 90 * DAY;
/** As long as the embedded Temporal keeps their workflows. */
const RUN_LIFETIME = 30 * DAY;
const PAGE = 5_000;

/** Deletes a page of old deliveries, experiences and runs, but for those that something still rests on. */
export function expireHistory(deps: Store, org: string): Promise<Page> {
  return transact(deps, async ({ tx, now }) => {
    const before = later(now, -HISTORY_LIFETIME);

    // A memory's latest delivery says when it was last used, and an unsettled task has yet to be credited.
    const [deliveries] = await tx.$queryRaw<{ count: number }[]>`
      WITH gone AS (
        DELETE FROM "Delivery" WHERE id IN (
          SELECT id FROM (
            SELECT id, "taskId", "createdAt", row_number() OVER (PARTITION BY "memoryId" ORDER BY "createdAt" DESC, id DESC) AS age
            FROM "Delivery" WHERE org = ${org}
          ) d WHERE age > 1 AND "createdAt" <= ${before} AND NOT EXISTS (
            SELECT FROM "Task" t WHERE t.org = ${org} AND t.id = d."taskId"
              AND (t.status = ANY(${OPEN_STATUSES}::text[]) OR t."outcomePending"))
          LIMIT ${PAGE})
        RETURNING "memoryId"
      ), counted AS (
        UPDATE "Memory" m SET "expiredDeliveries" = "expiredDeliveries" + g.count
        FROM (SELECT "memoryId", count(*) FROM gone GROUP BY 1) g WHERE m.id = g."memoryId"
      ) SELECT count(*)::int FROM gone`;

    // Erasing a task finds its lessons through the experiences that are their sources.
    const experiencesExpired = await tx.$executeRaw`
      DELETE FROM "Experience" WHERE id IN (
        SELECT id FROM "Experience" WHERE org = ${org} AND "createdAt" <= ${before}
          AND id NOT IN (SELECT ref FROM "Source" WHERE type = 'experience')
        LIMIT ${PAGE})`;

    // A playbook's latest run says whether it is overdue.
    const runsExpired = await tx.$executeRaw`
      DELETE FROM "Run" WHERE id IN (
        SELECT id FROM "Run" r WHERE org = ${org} AND "endedAt" <= ${later(now, -RUN_LIFETIME)} AND EXISTS (
          SELECT FROM "Run" WHERE org = r.org AND playbook = r.playbook AND "createdAt" > r."createdAt")
        LIMIT ${PAGE})`;

    const counts = { deliveriesExpired: deliveries?.count ?? 0, experiencesExpired, runsExpired };
    return { more: Object.values(counts).includes(PAGE), counts };
  });
}

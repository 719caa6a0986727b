import type { Rows } from '../../adapters/database/database.js';
import { Prisma } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import { later } from '../../domain/time.js';
import type { Store } from '../store/deps.js';
import { type Guard, guardItems } from '../store/set-aside.js';
import { transact, type Work } from '../store/write.js';
import { lockMemory } from './change.js';
import type { Author } from './revisions.js';
import { setStatus } from './status.js';

const PAGE = 100;
/** What has been proven has earned a longer wait. */
const PROVEN_PATIENCE = 2;

/** Rules and preferences are always delivered, summaries are kept current, and an enforced policy has its check. */
const archivable = ({ skipped }: Guard): Prisma.Sql => Prisma.sql`m.status IN ('trial', 'proven')
  AND m.kind IN ('fact', 'insight', 'procedure') AND m.id <> ALL(${skipped}::text[])`;

/** When it was last changed, observed, delivered or applied. */
const LAST_USE = Prisma.sql`greatest(m."updatedAt",
  (SELECT max("createdAt") FROM "Source" WHERE "memoryId" = m.id),
  (SELECT max("createdAt") FROM "Delivery" WHERE "memoryId" = m.id),
  (SELECT max("createdAt") FROM "MemoryResult" WHERE "memoryId" = m.id AND counts AND result = 'used-successfully'))`;

export function archiveStale(deps: Store, org: string): Promise<Page> {
  const { staleMs } = deps.policy;
  return transact(deps, async (work) => {
    const guard = await guardItems(deps, { org, kind: 'archive', tx: work.tx });
    const [trial, proven] = [later(work.now, -staleMs), later(work.now, -staleMs * PROVEN_PATIENCE)];
    const stale = await work.tx.$queryRaw<Rows.Memory[]>`
      SELECT * FROM "Memory" m WHERE org = ${org} AND ${archivable(guard)} AND "updatedAt" < ${trial} AND ${inUse(work)}
        AND ${LAST_USE} < CASE status WHEN 'trial' THEN ${trial}::timestamptz ELSE ${proven}::timestamptz END
      ORDER BY scope LIMIT ${PAGE}`;
    return {
      more: stale.length === PAGE,
      counts: { archived: await archive(work, guard, stale, 'Long unused') },
    };
  });
}

/** Archives the least useful of a scope that holds too many: trial before proven, and a person's word last. */
export function boundScopes(deps: Store, org: string): Promise<Page> {
  const { scopeLimit } = deps.policy;
  return transact(deps, async (work) => {
    const guard = await guardItems(deps, { org, kind: 'archive', tx: work.tx });
    const [full] = await work.tx.$queryRaw<{ scope: string; size: number }[]>`
      SELECT scope, count(*)::int AS size FROM "Memory" m WHERE org = ${org} AND ${archivable(guard)} AND ${inUse(work)}
      GROUP BY scope HAVING count(*) > ${scopeLimit} ORDER BY scope LIMIT 1`;
    if (!full) return { more: false, counts: { crowdedOut: 0 } };
    const surplus = await work.tx.$queryRaw<Rows.Memory[]>`
      SELECT * FROM "Memory" m WHERE org = ${org} AND scope = ${full.scope} AND ${archivable(guard)}
      ORDER BY "sourceType" = 'person', status = 'proven', "taskCount", ${LAST_USE}, id
      LIMIT ${Math.min(full.size - scopeLimit, PAGE)}`;
    const reason = `Its scope holds more than ${scopeLimit.toLocaleString('en')} memories, and it was the least useful`;
    return { more: true, counts: { crowdedOut: await archive(work, guard, surplus, reason) } };
  });
}

/** A provider that is off delivers nothing, so nothing of it is unused. */
function inUse({ providers }: Work): Prisma.Sql {
  return Prisma.sql`CASE WHEN m.scope LIKE 'user:%' THEN ${providers.includes('personal-memory')}::boolean
    ELSE ${providers.includes('project-knowledge')}::boolean END`;
}

async function archive(work: Work, guard: Guard, memories: Rows.Memory[], reason: string): Promise<number> {
  const by: Author = { actor: 'playbook:audit', sourceType: 'reflection', reason };
  let count = 0;
  for (const memory of memories) {
    // One that changed while we waited for its lock is in use after all.
    if ((await lockMemory(work, memory, by)).revision !== memory.revision) continue;
    count += (await guard.one(memory.id, () => setStatus(work, memory, 'archived', by).then(() => 1))) ?? 0;
  }
  return count;
}

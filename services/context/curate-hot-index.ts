import type { Queries } from '../../adapters/database/database.js';
import { curate, RECENT, recurringRequests, type Use } from '../../domain/context/curation.js';
import type { HotChange } from '../../domain/context/hot-index.js';
import type { Reader } from '../../domain/context/reader.js';
import { ANSWERS } from '../../domain/context/recall.js';
import { LIVE_STATUSES } from '../../domain/memory/memory.js';
import type { Page } from '../../domain/playbooks.js';
import { projectScope } from '../../domain/scopes.js';
import { tally, unique } from '../../domain/tally.js';
import { DAY, later } from '../../domain/time.js';
import { matchMemories } from '../search/match.js';
import { queryFor } from '../search/query.js';
import { bulkTransaction } from '../store/bulk.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { hotEntries, lockHotIndex, mayBeHot, type Project } from './hot-index.js';
import { resultsOf } from './lessons.js';
import { loadMemories } from './reader.js';

const PAGE = 20;
const MOST_TITLES = 1_000;
const MOST_REQUESTS = 10;
/** Several times what an index holds. */
const MOST_CANDIDATES = 100;

/** Curates the hot index of each project that has changed, and of the rest once a day, as use ages. */
export async function curateHotIndexes(
  deps: StoreWith<'priority'>,
  org: string,
  project?: string,
): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'hot-index' });
  const due = await deps.db.queries.$queryRaw<Project[]>`
    SELECT c.org, substr(c.name, 9) AS project FROM "Corpus" c
    LEFT JOIN "HotIndex" h ON h.org = c.org AND h.project = substr(c.name, 9)
    WHERE c.org = ${org} AND c.name LIKE 'project:%' AND substr(c.name, 9) <> ALL(${guard.skipped}::text[])
      AND c.name = coalesce(${project ? projectScope(project) : null}, c.name)
      AND (h.pending IS NOT FALSE OR h."curatedAt" < ${later(deps.now(), -DAY)})
    ORDER BY h."curatedAt" NULLS FIRST LIMIT ${PAGE}`;
  const changes: HotChange[] = [];
  for (const where of due)
    changes.push(...((await guard.one(where.project, () => curateProject(deps, where))) ?? []));
  const counts = tally(changes, ({ change }) => change).map((same) => [
    `hot entries ${same[0].change}`,
    same.length,
  ]);
  return { more: due.length === PAGE, counts: Object.fromEntries(counts) };
}

async function curateProject(deps: StoreWith<'priority'>, where: Project): Promise<HotChange[]> {
  const since = later(deps.now(), -RECENT);
  const requested = await answersToRequests(deps, where, since);
  return bulkTransaction(deps, async ({ tx, now }) => {
    await lockHotIndex(tx, where);
    const { entries, changes } = curate(
      await hotEntries(tx, where),
      await usesOf(tx, where, since, requested),
    );
    await tx.hotEntry.deleteMany({ where });
    await tx.hotEntry.createMany({
      data: entries.map(({ memory, why, pinnedBy }, rank) => ({
        ...where,
        memoryId: memory.id,
        rank,
        why,
        pinnedBy,
      })),
    });
    const curated = { pending: false, curatedAt: now };
    await tx.hotIndex.upsert({
      where: { org_project: where },
      create: { ...where, ...curated, changes },
      update: { ...curated, ...(changes.length > 0 && { changes }) },
    });
    return changes;
  });
}

/** For the best answer to each recurring request, how many tasks made that request. */
async function answersToRequests(
  deps: Pick<Deps, 'db' | 'embedder' | 'log'>,
  { org, project }: Project,
  since: Date,
): Promise<Map<string, number>> {
  const tasks = await deps.db.queries.task.findMany({
    where: { org, project, startedAt: { gte: since } },
    select: { title: true },
    orderBy: { arrival: 'desc' },
    take: MOST_TITLES,
  });
  const reader: Reader = { org, user: '', project, scopes: [projectScope(project), 'org'], learned: 'all' };
  const requested = new Map<string, number>();
  for (const { title, count } of recurringRequests(tasks.map((task) => task.title)).slice(0, MOST_REQUESTS)) {
    const [best] = await matchMemories(deps.db, reader, queryFor(deps, title), 1);
    if (best && best.score >= ANSWERS) requested.set(best.id, (requested.get(best.id) ?? 0) + count);
  }
  return requested;
}

async function usesOf(
  tx: Queries,
  { org, project }: Project,
  since: Date,
  requested: Map<string, number>,
): Promise<Use[]> {
  const counted = await tx.$queryRaw<{ id: string; met: number; fetched: number }[]>`
    WITH uses AS (
      SELECT "memoryId", ref AS task, 'met' AS how FROM "Source" WHERE type = 'task' AND "createdAt" >= ${since}
      UNION ALL
      SELECT "memoryId", "taskId", 'fetched' FROM "Delivery" WHERE channel <> 'context' AND "createdAt" >= ${since}
      UNION ALL
      SELECT "memoryId", "taskId", 'used' FROM "MemoryResult" WHERE counts AND result = 'used-successfully' AND "createdAt" >= ${since}
    )
    SELECT m.id, count(DISTINCT task) FILTER (WHERE how = 'met')::int AS met,
      count(DISTINCT task) FILTER (WHERE how = 'fetched')::int AS fetched
    FROM "Memory" m JOIN uses ON uses."memoryId" = m.id
    WHERE m.org = ${org} AND m.scope = ${projectScope(project)} AND m.status = ANY(${LIVE_STATUSES}::text[]) AND task IS NOT NULL
    GROUP BY m.id ORDER BY count(*) FILTER (WHERE how = 'used') DESC, count(DISTINCT task) DESC LIMIT ${MOST_CANDIDATES}`;
  const ids = unique([...counted.map(({ id }) => id), ...requested.keys()]);
  const [memories, results] = [await loadMemories(tx, ids), await resultsOf(tx, ids, since)];
  return [...memories.values()]
    .filter((memory) => mayBeHot(memory, project))
    .map((memory) => {
      const { met = 0, fetched = 0 } = counted.find(({ id }) => id === memory.id) ?? {};
      return {
        memory,
        met,
        fetched,
        results: results.get(memory.id) ?? {},
        requested: requested.get(memory.id) ?? 0,
      };
    });
}

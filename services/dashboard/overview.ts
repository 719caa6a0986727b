import { type Identity, mayUseScope } from '../../domain/access.js';
import type { FirstSteps, Overview, ScopeSize, Waiting } from '../../domain/contract/dashboard.js';
import { HealthWindow } from '../../domain/contract/measures.js';
import { problemsOf } from '../../domain/operations/problems.js';
import { DAY, later } from '../../domain/time.js';
import { readGrowth, readHitRate } from '../measures/memory-health.js';
import { visibleTo } from '../memory/read.js';
import { readHealth } from '../operations/health.js';
import type { Deps, StoreWith } from '../store/deps.js';
import type { Caller } from '../store/write.js';
import { readVaultTroubles } from '../vault/status.js';

export async function readOverview(
  deps: StoreWith<'temporal' | 'model' | 'background'>,
  caller: Caller,
): Promise<Overview> {
  await deps.background.settled(); // Deliveries are recorded after their reply.
  const { queries } = deps.db;
  const { days } = HealthWindow.parse({});
  const health = await readHealth(deps, caller);
  return {
    days,
    tasks: health.tasks,
    memories: health.memories,
    growth: await readGrowth(queries, caller, deps.now()),
    hitRate: await readHitRate(queries, caller, later(deps.now(), -days * DAY)),
    problems: problemsOf(health, await readVaultTroubles(queries, caller)).length,
  };
}

/** Every open dashboard asks this after each change, so each count has an index. */
export async function readWaiting({ db: { queries } }: Pick<Deps, 'db'>, who: Identity): Promise<Waiting> {
  const { org } = who;
  const visible = visibleTo(who);
  return {
    proposals: await queries.proposal.count({
      where: { org, status: 'pending', decision: null, queuedAt: { not: null } },
    }),
    contradictions: await queries.contradiction.count({ where: { org, earlier: visible, later: visible } }),
    tasks: await queries.task.count({ where: { org, status: 'needs-human' } }),
  };
}

export async function readFirstSteps(
  { db: { queries } }: Pick<Deps, 'db'>,
  { org }: Identity,
): Promise<FirstSteps> {
  const [done] = await queries.$queryRaw<[FirstSteps]>`
    SELECT
      EXISTS (SELECT FROM "Task" WHERE org = ${org} AND NOT imported) AS connected,
      EXISTS (SELECT FROM "Memory" WHERE org = ${org} AND "sourceType" = 'repository') AS scanned,
      EXISTS (SELECT FROM "Task" WHERE org = ${org} AND imported) AS imported,
      EXISTS (SELECT FROM "Proposal" WHERE org = ${org} AND status = 'approved') AS approved,
      EXISTS (SELECT FROM "SharedRepository" WHERE org = ${org}) AS shared`;
  return done;
}

export async function listScopes({ db }: Pick<Deps, 'db'>, who: Identity): Promise<ScopeSize[]> {
  const corpora = await db.queries.corpus.findMany({
    where: { org: who.org, NOT: { name: { startsWith: 'tasks:' } } },
    orderBy: { name: 'asc' },
  });
  return corpora
    .filter(({ name }) => mayUseScope(who, name))
    .map(({ name, documents }) => ({ scope: name, memories: documents }));
}

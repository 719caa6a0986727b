import { lock, Prisma, type Queries } from '../../adapters/database/database.js';
import { analyse } from '../../domain/logs/analyse.js';
import { OWN_SOURCES } from '../../domain/logs/record.js';
import type { Entry } from '../../domain/logs/timeline.js';
import type { Counts, Page } from '../../domain/playbooks.js';
import { DAY, later } from '../../domain/time.js';
import type { Store } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import { transact } from '../store/write.js';
import { anomalyOf, retire, settleFindings } from './findings.js';

/** These bound a page's memory and time, however much a source sends. */
const FRESH_LINES = 20_000;
const BASELINE_LINES = 50_000;
/** A source that has stopped cannot show that its trouble has ended. */
const UNSEEN_FOR = DAY;

type Row = Entry & { id: number };

const COLUMNS = Prisma.sql`id::float8 AS id, (extract(epoch FROM r.at) * 1000)::float8 AS at, shape, failing,
  "analysisPending" AS fresh, "durationMs", tokens`;

/** Compares a page of one source's new lines with the lines before them, by the log's own clock. */
export async function analyseLogs(deps: Store, org: string): Promise<Page> {
  const { queries } = deps.db;
  // A source that never pauses always has a new line, so a run ends with those that came before it began.
  const run = await queries.run.findFirst({ where: { org, playbook: 'log-analysis', status: 'running' } });
  const guard = await guardItems(deps, { org, kind: 'log-analysis' });
  const next = await queries.logRecord.findFirst({
    where: {
      org,
      analysisPending: true,
      source: { notIn: guard.skipped },
      receivedAt: { lte: run?.startedAt ?? deps.now() },
    },
    orderBy: { source: 'asc' },
    select: { source: true },
  });
  if (!next) return { more: false, counts: {} };
  const counts = await guard.one(next.source, () => analyseSource(deps, org, next.source));
  return { more: true, counts: counts ?? {} };
}

async function analyseSource(deps: Store, org: string, source: string): Promise<Counts> {
  const { queries } = deps.db;
  const { fresh, baseline } = await readLines(queries, org, source);
  const findings = await queries.logFinding.findMany({
    where: { org, source },
    orderBy: { createdAt: 'asc' },
  });
  const current = analyse([...baseline, ...fresh], {
    open: findings.filter(({ endedAt }) => !endedAt).map(anomalyOf),
    ended: findings.filter(({ endedAt }) => endedAt).map(anomalyOf),
    silentWhenWell: source === OWN_SOURCES.server || source === OWN_SOURCES.model,
  });

  return transact(deps, async (work) => {
    const lines = await work.tx.$executeRaw`
      UPDATE "LogRecord" SET "analysisPending" = false
      WHERE id = ANY(${`{${fresh.map(({ id }) => id)}}`}::text::bigint[]) AND "analysisPending"`;
    // None: another try of this activity has stored the same page.
    const counts = lines === 0 ? {} : await settleFindings(work, org, source, current);
    return { lines, ...counts };
  });
}

async function readLines(
  queries: Queries,
  org: string,
  source: string,
): Promise<{ fresh: Row[]; baseline: Row[] }> {
  const fresh = await queries.$queryRaw<Row[]>`
    SELECT ${COLUMNS} FROM "LogRecord" r WHERE org = ${org} AND "analysisPending" AND source = ${source}
    ORDER BY r.at, r.id LIMIT ${FRESH_LINES}`;
  const baseline = await queries.$queryRaw<Row[]>`
    SELECT ${COLUMNS} FROM "LogRecord" r WHERE org = ${org} AND NOT "analysisPending" AND source = ${source}
      AND r.at <= ${new Date(fresh.at(-1)?.at ?? 0)}
    ORDER BY r.at DESC, r.id DESC LIMIT ${BASELINE_LINES}`;
  return { fresh, baseline: baseline.reverse() };
}

export function retireUnseen(deps: Store, org: string): Promise<Page> {
  return transact(deps, async (work) => {
    await lock(work.tx, 'findings', org);
    const unseen = await work.tx.logFinding.findMany({
      where: {
        org,
        endedAt: null,
        source: { not: OWN_SOURCES.tasks },
        seenAt: { lte: later(work.now, -UNSEEN_FOR) },
      },
    });
    for (const finding of unseen) await retire(work, finding);
    return { more: false, counts: { retired: unseen.length } };
  });
}

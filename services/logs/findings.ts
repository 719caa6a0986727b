import { isDeepStrictEqual } from 'node:util';
import { newId, sha256 } from '../../adapters/crypto.js';
import { lock, type Queries, type Rows } from '../../adapters/database/database.js';
import type { Identity } from '../../domain/access.js';
import type { FindingFilter } from '../../domain/contract/logs.js';
import { pageOf } from '../../domain/contract/paging.js';
import { type Anomaly, Finding } from '../../domain/logs/finding.js';
import { describe, titleOf } from '../../domain/logs/wording.js';
import type { Counts } from '../../domain/playbooks.js';
import { admitUnlessForgotten } from '../memory/gate.js';
import { LIVE } from '../memory/read.js';
import { setStatus } from '../memory/status.js';
import type { Deps } from '../store/deps.js';
import { newestFirst } from '../store/newest-first.js';
import type { Work } from '../store/write.js';

const AUTHOR = { actor: 'playbook:log-analysis', sourceType: 'logs' } as const;

const Stored = Finding.pick({ kind: true, measure: true, subject: true, numbers: true });

export function anomalyOf(row: Rows.LogFinding): Anomaly {
  return {
    ...Stored.parse(row),
    since: row.since.getTime(),
    until: row.until.getTime(),
    taskIds: row.taskIds,
  };
}

/** Makes `current` the open findings of a source: each is raised or updated, and the others are retired. */
export async function settleFindings(
  work: Work,
  org: string,
  source: string,
  current: Anomaly[],
): Promise<Counts> {
  const { tx, now } = work;
  await lock(tx, 'findings', org);
  const open = await tx.logFinding.findMany({ where: { org, source, endedAt: null } });
  const counts = { raised: 0, updated: 0, retired: 0 };
  const same = (a: Anomaly, b: Rows.LogFinding): boolean =>
    a.measure === b.measure && a.subject === b.subject;

  for (const row of open.filter((row) => !current.some((anomaly) => same(anomaly, row)))) {
    await retire(work, row);
    counts.retired += 1;
  }
  for (const { taskIds = [], ...anomaly } of current) {
    const row = open.find((row) => same(anomaly, row));
    if (row && isDeepStrictEqual(anomalyOf(row), { ...anomaly, taskIds })) continue;
    const memoryId = await remember(work, org, source, { ...anomaly, taskIds }, row?.remark);
    if (!memoryId) continue;
    const data = {
      ...anomaly,
      taskIds,
      memoryId,
      since: new Date(anomaly.since),
      until: new Date(anomaly.until),
      seenAt: now,
    };
    if (row) await tx.logFinding.update({ where: { id: row.id }, data });
    else
      await tx.logFinding.create({
        data: { ...data, id: newId('finding'), org, source, wordingPending: true, createdAt: now },
      });
    counts[row ? 'updated' : 'raised'] += 1;
  }
  return counts;
}

/** Writes a finding's one memory. Gives nothing if someone has forgotten it. */
export async function remember(
  work: Work,
  org: string,
  source: string,
  anomaly: Anomaly,
  remark?: string | null,
): Promise<string | undefined> {
  const { kind, measure, subject, taskIds = [] } = anomaly;
  const admitted = await admitUnlessForgotten(work, {
    ...AUTHOR,
    org,
    scope: 'orchestrator',
    kind: 'insight',
    key: `logs-${sha256(JSON.stringify([source, measure, subject])).slice(0, 12)}`,
    maintained: true,
    title: titleOf(source, anomaly),
    text: describe(source, anomaly, remark),
    tags: ['logs', kind],
    citations: taskIds.map((ref) => ({ type: 'task', ref })),
    sources: [
      { type: 'logs', id: source },
      { type: 'playbook', id: 'log-analysis' },
    ],
    owner: AUTHOR.actor,
    reason: 'Measured in the logs',
  });
  return admitted?.row.id;
}

export async function retire(work: Work, { id, memoryId }: Rows.LogFinding): Promise<void> {
  await work.tx.logFinding.updateMany({ where: { id }, data: { endedAt: work.now, wordingPending: false } });
  const memory = await work.tx.memory.findFirst({ where: { id: memoryId, ...LIVE } });
  if (memory) await setStatus(work, memory, 'archived', { ...AUTHOR, reason: 'The finding has ended' });
}

export async function listFindings(
  { db }: Pick<Deps, 'db'>,
  { org }: Identity,
  { source, kind, status, cursor, limit }: FindingFilter,
): Promise<{ findings: Finding[]; nextCursor: string | null }> {
  const { where, orderBy, cursorOf } = newestFirst(cursor);
  const endedAt = status && (status === 'current' ? null : { not: null });
  const found = await db.queries.logFinding.findMany({
    where: { ...where, org, source, kind, endedAt, memoryId: { notIn: await forgottenIds(db.queries, org) } },
    orderBy,
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, cursorOf);
  return { findings: rows.map(findingView), nextCursor };
}

/** A finding is hidden with its memory. */
export async function forgottenIds(queries: Queries, org: string): Promise<string[]> {
  const where = { org, scope: 'orchestrator', status: 'forgotten', erasedAt: null } as const;
  return (await queries.memory.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

function findingView(row: Rows.LogFinding): Finding {
  return Finding.parse({
    ...row,
    status: row.endedAt ? 'ended' : 'current',
    text: describe(row.source, anomalyOf(row), row.remark),
    since: row.since.toISOString(),
    until: row.until.toISOString(),
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  });
}

import { sha256 } from '../../adapters/crypto.js';
import type { Identity } from '../../domain/access.js';
import type { LogBatch, LogFilter, LogReceipt } from '../../domain/contract/logs.js';
import { pageOf } from '../../domain/contract/paging.js';
import { Refusal } from '../../domain/errors.js';
import { type KeptRecord, keptRecord, LogRecord, type NewLogRecord } from '../../domain/logs/record.js';
import type { Page } from '../../domain/playbooks.js';
import { sum } from '../../domain/tally.js';
import { DAY, later } from '../../domain/time.js';
import type { Deps, Store } from '../store/deps.js';
import { storeRecords } from '../store/log-records.js';
import { guardItems } from '../store/set-aside.js';
import { type Caller, transact, write } from '../store/write.js';

/** From arrival, so that an old file can be imported and analysed. */
const RECORD_LIFETIME = 7 * DAY;
const ENDED_FINDING_LIFETIME = 90 * DAY;
const EXPIRE_PAGE = 5_000;

/** Few records have an id, so one is known by its log and a hash of its message. */
const nameIn =
  (source: string) =>
  ({ message }: { message: string }): string =>
    `${source} #${sha256(message).slice(0, 4)}`;

export async function receiveLogs(deps: Store, caller: Caller, batches: LogBatch[]): Promise<LogReceipt> {
  const { org } = caller;
  const now = deps.now();
  // This is most of the work, so it is done before the transaction.
  const reading = await guardItems(deps, { org, kind: 'log-record' });
  const kept: { source: string; records: KeptRecord[] }[] = [];
  for (const { source, records } of batches) {
    const process = async (some: NewLogRecord[]): Promise<KeptRecord[]> =>
      some.map((record) => keptRecord(record, now));
    kept.push({ source, records: await reading.all(records, { nameOf: nameIn(source), process }) });
  }

  return write(deps, caller, async (work) => {
    const storing = await guardItems(deps, { org, kind: 'log-record', tx: work.tx });
    let [accepted, duplicates] = [0, 0];
    for (const { source, records } of kept)
      await storing.all<KeptRecord, never>(records, {
        nameOf: nameIn(source),
        async process(some) {
          const stored = await storeRecords(work, org, source, some);
          accepted += stored;
          duplicates += some.length - stored;
          return [];
        },
      });
    const setAside = sum(batches.map(({ records }) => records.length)) - accepted - duplicates;
    return { accepted, duplicates, ...(setAside > 0 && { setAside }) };
  });
}

export async function listLogs(
  { db }: Pick<Deps, 'db'>,
  { org }: Identity,
  { source, cursor, limit }: LogFilter,
): Promise<{ records: LogRecord[]; nextCursor: string | null }> {
  if (cursor !== undefined && !/^\d{1,18}$/.test(cursor))
    throw new Refusal('INVALID', 'cursor: is not one that this list gave');
  const found = await db.queries.logRecord.findMany({
    where: { org, source, id: cursor ? { lt: BigInt(cursor) } : undefined },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, ({ id }) => String(id));
  const records = rows.map((row) =>
    LogRecord.parse({ ...row, at: row.at.toISOString(), receivedAt: row.receivedAt.toISOString() }),
  );
  return { records, nextCursor };
}

export function expireLogs(deps: Store, org: string): Promise<Page> {
  return transact(deps, async ({ tx, now }) => {
    const { count } = await tx.logRecord.deleteMany({
      where: { org, receivedAt: { lte: later(now, -RECORD_LIFETIME) } },
      limit: EXPIRE_PAGE,
    });
    await tx.logFinding.deleteMany({ where: { org, endedAt: { lte: later(now, -ENDED_FINDING_LIFETIME) } } });
    return { more: count === EXPIRE_PAGE, counts: { logsExpired: count } };
  });
}

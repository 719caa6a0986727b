import { onWarning } from '../../adapters/log.js';
import { DEFAULT_ORG } from '../../domain/access.js';
import { type KeptRecord, keptRecord, type NewLogRecord, OWN_SOURCES } from '../../domain/logs/record.js';
import { storable } from '../../domain/text/clip.js';
import type { Deps } from './deps.js';
import type { Work } from './write.js';

/** With the database down, every failure is a warning that cannot be stored. */
const MOST_UNSTORED = 100;

/** Never fails, and never warns: the warning would come straight back here. */
async function storeOwn(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  org: string,
  source: string,
  record: NewLogRecord,
): Promise<void> {
  const records = [keptRecord({ ...record, message: storable(record.message) }, now())];
  await storeRecords({ tx: db.queries, now: now() }, org, source, records).catch(() => {});
}

/**
 * Makes the server's warnings a source. One that names no organisation goes to the first, and an error's own
 * message is left in the log file, since it may quote another organisation's text.
 */
export function keepOwnWarnings(deps: Pick<Deps, 'db' | 'log' | 'now'>): void {
  let unstored = 0;
  onWarning(deps.log, async ({ level, message, org, about }) => {
    if (unstored === MOST_UNSTORED) return;
    unstored += 1;
    await storeOwn(deps, org ?? DEFAULT_ORG, OWN_SOURCES.server, {
      level,
      message: about ? `${message} (${about})` : message,
    });
    unstored -= 1;
  });
}

/** The model's budget is the installation's, so its usage goes to the first organisation. */
export function noteModelCall(
  deps: Pick<Deps, 'db' | 'now'>,
  call: { failed: boolean; tokens: number | undefined; durationMs: number },
): Promise<void> {
  const { failed, tokens, durationMs } = call;
  const outcome = failed
    ? { level: 'warn', message: 'A model call failed' }
    : { level: 'info', message: 'The model answered' };
  return storeOwn(deps, DEFAULT_ORG, OWN_SOURCES.model, { ...outcome, tokens, durationMs });
}

/** One statement with one parameter, however many records there are. */
export function storeRecords(
  { tx, now }: Pick<Work, 'tx' | 'now'>,
  org: string,
  source: string,
  records: KeptRecord[],
): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO "LogRecord" (org, source, key, at, level, message, fields, shape, failing, "durationMs", tokens,
      "taskId", "analysisPending", "reflectionPending", "receivedAt")
    SELECT ${org}, ${source}, r.*, true, r.failing AND r.level IS DISTINCT FROM 'warn' AND r."taskId" IS NOT NULL, ${now}
    FROM json_to_recordset(${JSON.stringify(records)}::text::json) AS r(key text, at timestamptz, level text,
      message text, fields jsonb, shape text, failing boolean, "durationMs" float8, tokens float8, "taskId" text)
    ON CONFLICT DO NOTHING`;
}

import { onWarning } from '../../adapters/log.js';
import { keptRecord, type NewLogRecord, OWN_SOURCES } from '../../domain/logs/record.js';
import { storable } from '../../domain/text/clip.js';
import { DEFAULT_ORG } from '../access/tokens.js';
import { storeRecords } from '../logs/records.js';
import type { Deps } from './deps.js';

/** With the database down, every failure is a warning that cannot be stored. */
const MOST_UNSTORED = 100;

/** Never fails, and never warns: the warning would come straight back here. */
async function storeOwn({ db, now }: Deps, org: string, source: string, record: NewLogRecord): Promise<void> {
  const records = [keptRecord({ ...record, message: storable(record.message) }, now())];
  await storeRecords({ tx: db.queries, now: now() }, org, source, records).catch(() => {});
}

/**
 * Makes the server's warnings a source. One that names no organisation goes to the first, and an error's own
 * message is left in the log file, since it may quote another organisation's text.
 */
export function keepOwnWarnings(deps: Deps): void {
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
  deps: Deps,
  call: { failed: boolean; tokens: number | undefined; durationMs: number },
): Promise<void> {
  const { failed, tokens, durationMs } = call;
  const outcome = failed
    ? { level: 'warn', message: 'A model call failed' }
    : { level: 'info', message: 'The model answered' };
  return storeOwn(deps, DEFAULT_ORG, OWN_SOURCES.model, { ...outcome, tokens, durationMs });
}

import { basename } from 'node:path';
import { sha256 } from '../../adapters/crypto.js';
import type { Client } from '../../clients/typescript/index.js';
import type { NumberedRecord } from '../../domain/logs/lines.js';
import { gistOf, type NewLogRecord } from '../../domain/logs/record.js';
import { readTimestamp } from '../../domain/logs/timestamps.js';
import type { Counts } from '../../domain/playbooks.js';
import { addCounts } from '../../domain/tally.js';
import { storableJson } from '../../domain/text/json.js';

/** Small, because the embedded database answers no one else while it stores a batch. */
const BATCH = { records: 1_000, characters: 500_000 };
/** The server keeps far less of a record's fields. */
const RECORD_CHARACTERS = 200_000;

/** `app.log`, `app.log.1` and `app.log-20260131.gz` are one source, `app`. */
export function sourceOf(path: string): string {
  if (path === '-') return 'stdin';
  return (
    basename(path).replace(
      /(?:\.(?:log|txt|out|jsonl?|ndjson|logfmt|gz)|[._-]\d{4}-?\d\d-?\d\d|\.\d+)+$/i,
      '',
    ) || 'logs'
  );
}

export async function sendLogs(
  client: Client,
  source: string,
  records: AsyncIterable<NumberedRecord[]>,
): Promise<Counts> {
  let counts: Counts = {};
  for await (const batch of batchesOf(records))
    counts = addCounts(counts, await client.sendLogs({ source, records: batch }));
  return counts;
}

async function* batchesOf(records: AsyncIterable<NumberedRecord[]>): AsyncGenerator<NewLogRecord[]> {
  const now = new Date();
  let batch: NewLogRecord[] = [];
  let characters = 0;
  let id = '';
  let at: string | number | undefined;
  for await (const some of records) {
    for (const { record: whole } of some) {
      const { record, json } = sendable(whole);
      // An id covers all that came before it: a file that has grown adds only its new lines, and equal lines stay apart.
      id = sha256(id + json).slice(0, 24);
      // A line with no time of its own happened just after the one before it.
      at = record.at ?? readTimestamp(gistOf(record.message).stamp, now)?.toISOString() ?? at;
      batch.push({ ...record, id, at });
      characters += json.length;
      if (batch.length < BATCH.records && characters < BATCH.characters) continue;
      yield batch;
      [batch, characters] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}

/** Fields so large or deep that the server would refuse the whole request are left out. */
function sendable(record: NewLogRecord): { record: NewLogRecord; json: string } {
  try {
    const json = JSON.stringify(storableJson({ records: [record] }));
    if (json.length <= RECORD_CHARACTERS) return { record, json };
  } catch {
    // Nested too deep.
  }
  const bare = { at: record.at, level: record.level, message: record.message };
  return { record: bare, json: JSON.stringify(bare) };
}

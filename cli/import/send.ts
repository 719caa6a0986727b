import type { Client } from '../../clients/typescript/index.js';
import type { ImportResult } from '../../domain/contract/tasks.js';
import { messageOf } from '../../domain/errors.js';
import { LIMITS } from '../../domain/limits.js';
import { storableJson } from '../../domain/text/json.js';
import type { Entry } from '../agents/transcripts/format.js';

export type Fate = Extract<ImportResult, { id: string }>['result'];

export type Sent =
  | (Extract<Entry, { record: unknown }> & {
      id: string;
      result: Fate;
      failedActions?: number;
      copiedActions?: number;
    })
  | { line: number; problem: string };

/** Small, because the server parses a request in one step, and answers no one else meanwhile. */
const BATCH = { records: 10, bytes: 16 * 1024 };
/** A request's own braces and brackets. */
const ENVELOPE_BYTES = 100;

/** Sends records in batches, and says what became of each. One bad record holds up no other. */
export async function* sendRecords(client: Client, entries: AsyncIterable<Entry>): AsyncGenerator<Sent> {
  let batch: Entry[] = [];
  let bytes = 0;
  for await (const entry of entries) {
    const { size, ...sendable } = weigh(entry);
    if (batch.length === BATCH.records || bytes + size > BATCH.bytes) {
      yield* await send(client, batch);
      [batch, bytes] = [[], 0];
    }
    batch.push(sendable);
    bytes += size;
  }
  yield* await send(client, batch);
}

/** Catches here what would make the server refuse a whole request. */
function weigh(entry: Entry): Entry & { size: number } {
  if ('problem' in entry) return { ...entry, size: 0 };
  const refused = (problem: string): Entry & { size: number } => ({ line: entry.line, problem, size: 0 });
  try {
    const size = Buffer.byteLength(JSON.stringify(storableJson({ tasks: [entry.record] })));
    const fits = size + ENVELOPE_BYTES <= LIMITS.requestBytes;
    return fits
      ? { ...entry, size }
      : refused(`is larger than the ${LIMITS.requestBytes / 2 ** 20} MB that a request may have`);
  } catch (error) {
    return refused(messageOf(error));
  }
}

async function send(client: Client, batch: Entry[]): Promise<Sent[]> {
  const tasks = batch.flatMap((entry) => ('record' in entry ? [entry.record] : []));
  const { results } = tasks.length > 0 ? await client.importTasks({ tasks }) : { results: [] };
  return batch.map((entry) => {
    if ('problem' in entry) return entry;
    const outcome = results.shift();
    if (outcome && 'result' in outcome) return { ...entry, ...outcome };
    return { line: entry.line, problem: outcome?.error.message ?? 'got no answer' };
  });
}

import { type NumberedRecord, RecordReader } from '../../domain/logs/lines.js';
import { asJsonLines } from '../import/json-list.js';
import { readLinesInChunks } from '../lines.js';

/** Streams a log file's records, a chunk's worth at a time, whatever its format. `-` is stdin. */
export async function* readRecords(
  path: string,
  onBytes?: (count: number) => void,
): AsyncGenerator<NumberedRecord[]> {
  const reader = new RecordReader(new Date());
  for await (const lines of asJsonLines(readLinesInChunks(path, onBytes)))
    yield lines.map(({ number, text }) => reader.push(number, text)).filter((record) => record !== undefined);
  const last = reader.end();
  if (last) yield [last];
}

import { type NumberedRecord, RecordReader } from '../../domain/logs/lines.js';
import { readLines } from '../import/lines.js';

/** Streams a log file's records, whatever its format. `-` is stdin. */
export async function* readRecords(
  path: string,
  onBytes?: (count: number) => void,
): AsyncGenerator<NumberedRecord> {
  const reader = new RecordReader(new Date());
  for await (const { number, text } of readLines(path, onBytes)) {
    const whole = reader.push(number, text);
    if (whole) yield whole;
  }
  const last = reader.end();
  if (last) yield last;
}

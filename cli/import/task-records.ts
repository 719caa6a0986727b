import { CLIPS } from '../../domain/limits.js';
import { clipMiddle } from '../../domain/text/clip.js';
import { type Line, readLines } from './lines.js';

/** A task record to send, or why a line holds none. */
export type Entry = { line: number; record: unknown } | { line: number; problem: string };

export async function* readTaskRecords(
  path: string,
  onBytes?: (count: number) => void,
): AsyncGenerator<Entry> {
  for await (const line of readLines(path, onBytes)) yield entryOf(line);
}

function entryOf({ number: line, text }: Line): Entry {
  try {
    return { line, record: JSON.parse(text.trim(), withoutUnreadOutput) };
  } catch {
    return { line, problem: 'is not valid JSON. A file holds one whole task on each line' };
  }
}

/** The server reads only the ends of a failure's output, so a task with megabytes of it still fits a request. */
function withoutUnreadOutput(this: { ok?: unknown; tool?: unknown }, name: string, value: unknown): unknown {
  if (name !== 'output' || typeof value !== 'string' || typeof this.tool !== 'string') return value;
  return this.ok === true ? '' : clipMiddle(value, CLIPS.outputRead);
}

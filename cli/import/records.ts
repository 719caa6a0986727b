import type { Json } from '../../domain/text/redact.js';
import { AGENTS } from '../agents/agents.js';
import type { Entry, Placement, Reader } from '../agents/transcripts/format.js';
import { type Line, readLinesInChunks } from '../lines.js';
import { chatLog } from './chat-log.js';
import type { Source } from './files.js';
import { asJsonLines } from './json-list.js';
import { placeable } from './placement.js';
import { taskRecords } from './task-records.js';
import { readValues, type Value } from './values.js';

/** A file that has not shown its format by now has none. */
const TELLING_VALUES = 50;

/** Whether a list holds records. A list of messages is one conversation. */
const isList = (items: Json[]): boolean => !chatLog.recognises(items);

/** The task records in a file of any format that we know. One of another kind gives none, unless it was named. */
export async function* readRecords(
  { path, named }: Source,
  placement: Placement,
  onBytes?: (count: number) => void,
): AsyncGenerator<Entry> {
  const transcripts = await Promise.all(AGENTS.flatMap((agent) => agent.transcripts?.format() ?? []));
  const formats = [taskRecords, ...transcripts.map(placeable), chatLog];
  let reader: Reader | undefined;
  const waiting: Value[] = [];
  for await (const found of readValues(linesOf(path, onBytes), isList)) {
    waiting.push(found);
    const { value = null } = found;
    reader ??= formats.find((format) => format.recognises(value))?.open(placement, path);
    if (!reader && waiting.length < TELLING_VALUES) continue;
    if (!reader && !named) return;
    reader ??= taskRecords.open(placement, path);
    yield* entriesFrom(reader, waiting.splice(0));
  }
  if (reader) yield* reader.finish();
  else if (named) yield* entriesFrom(taskRecords.open(placement, path), waiting);
}

/** A list of task records may be of any size, so it is streamed like JSON Lines. */
async function* linesOf(path: string, onBytes?: (count: number) => void): AsyncGenerator<Line> {
  const holdsTasks = (start: string): boolean => /"actions"\s*:/.test(start);
  for await (const lines of asJsonLines(readLinesInChunks(path, onBytes), holdsTasks)) yield* lines;
}

function entriesFrom(reader: Reader, values: Value[]): Entry[] {
  return values.flatMap(({ line, value }) =>
    value === undefined
      ? [{ line, problem: 'is not valid JSON. Each line holds one whole task, message or transcript entry' }]
      : reader.take(value, line),
  );
}

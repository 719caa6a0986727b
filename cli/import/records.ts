import { isShellTool } from '../../domain/actions/tools.js';
import { CLIPS } from '../../domain/limits.js';
import { clipMiddle } from '../../domain/text/clip.js';
import { parsed } from '../../domain/text/parsed.js';
import type { Json } from '../../domain/text/redact.js';
import { AGENTS } from '../agents/agents.js';
import { fieldsOf, textOf } from '../agents/json.js';
import type { Entry, Format, Placement, Reader } from '../agents/transcripts/format.js';
import { type Line, readLinesInChunks } from '../lines.js';
import { chatLog } from './chat-log.js';
import type { Source } from './files.js';
import { asJsonLines } from './json-list.js';
import { placeable } from './placement.js';

/** Our own format: one finished task on each line. */
const taskRecords: Format = {
  recognises: (value) => 'actions' in fieldsOf(value),
  open: () => ({ take: (value, line) => [{ line, record: withoutUnreadOutput(value) }], finish: () => [] }),
};

/** The server reads only the ends of an output, so a task with megabytes of it still fits a request. */
function withoutUnreadOutput(value: Json): unknown {
  const record = fieldsOf(value);
  if (!Array.isArray(record.actions)) return value;
  const actions = record.actions.map((action) => {
    const fields = fieldsOf(action);
    if (typeof fields.output !== 'string') return action;
    const unread = fields.ok === true && !isShellTool(textOf(fields.tool));
    return { ...fields, output: unread ? '' : clipMiddle(fields.output, CLIPS.outputRead) };
  });
  return { ...record, actions };
}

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

/** Undefined where the line is not JSON. */
interface Value {
  line: number;
  value: Json | undefined;
}

/** A document must be held whole to be parsed. JSON Lines has no such limit. */
const LARGEST_DOCUMENT = 200 * 2 ** 20;

const valueOn = ({ number, text }: Line): Value => ({ line: number, value: parsed(text) });

/** The values of JSON Lines, or of JSON that was spread over lines. A list gives its items where `isList` says so. */
async function* readValues(
  lines: AsyncIterable<Line>,
  isList: (items: Json[]) => boolean,
): AsyncGenerator<Value> {
  const spread = (found: Value): Value[] =>
    Array.isArray(found.value) && isList(found.value)
      ? found.value.map((value) => ({ ...found, value }))
      : [found];
  let held: Line[] = [];
  let size = 0;
  for await (const line of lines) {
    const opens = /^(?:\s*[[{]\s*$|\[\s*\{.*[,{[]\s*$|\{.{0,200}\[\s*$)/.test(line.text);
    if (held.length === 0 && !opens) {
      yield* spread(valueOn(line));
      continue;
    }
    held.push(line);
    size += line.text.length;
    // An unindented bracket closes a document, and a file may hold several, as `jq .` writes them.
    const whole = /^[\]}]+\s*$/.test(line.text) ? joined(held) : undefined;
    if (whole || size > LARGEST_DOCUMENT) {
      yield* whole ? spread(whole) : held.map(valueOn);
      [held, size] = [[], 0];
    }
  }
  const whole = joined(held);
  yield* whole ? spread(whole) : held.map(valueOn);
}

function joined(lines: Line[]): Value | undefined {
  const value = parsed(lines.map(({ text }) => text).join('\n'));
  return value === undefined ? undefined : { line: lines[0]?.number ?? 1, value };
}

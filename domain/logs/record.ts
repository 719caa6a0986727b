import { z } from 'zod';
import { maybe, OwnId, wordsUpTo } from '../parse.js';
import { TaskId } from '../tasks/task.js';
import { clip, oneLine } from '../text/clip.js';
import { type Json, redact, redactAndClip, redactJson } from '../text/redact.js';
import { readHeader } from './header.js';
import { Level, readLevel } from './level.js';
import { durationOf, fieldNamed, isFailure, tokensOf } from './measures.js';
import { outlineOf, shapeOf } from './shape.js';
import { readTimestamp } from './timestamps.js';

/** Room for a stack trace's first frames. */
const MESSAGE_CHARACTERS = 4_000;
const FIELDS = { count: 40, characters: 200, together: 4_000 };

/** The sources that the server itself writes to. */
export const OWN_SOURCES = {
  server: 'lessonloop:server',
  model: 'lessonloop:model',
  tasks: 'lessonloop:tasks',
};

export const SourceName = wordsUpTo(200).overwrite((name) => oneLine(redact(name)).normalize('NFC'));
export const OutsideSource = SourceName.refine(
  (name) => !Object.values(OWN_SOURCES).includes(name),
  'is a name that the server keeps for its own logs',
);

/** Any date would do: it only settles the year of a time that has none. */
const A_LEAP_YEAR = new Date('2000-12-31');

export const NewLogRecord = z.looseObject({
  id: maybe(z.union([OwnId, z.number().transform(String)])).describe('Unique in its source'),
  at: maybe(
    z
      .union([z.string(), z.number()])
      .refine((at) => readTimestamp(at, A_LEAP_YEAR), 'must be a time, such as 2026-01-31T09:30:00Z'),
  ),
  level: maybe(z.union([z.string(), z.number()])),
  message: z.string(),
});
export type NewLogRecord = z.infer<typeof NewLogRecord>;

export const LogRecord = z.object({
  source: z.string(),
  at: z.string(),
  level: Level.nullable(),
  message: z.string(),
  fields: z.record(z.string(), z.unknown()),
  receivedAt: z.string(),
});
export type LogRecord = z.infer<typeof LogRecord>;

/** A record as it is stored: redacted, clipped, and with all that analysis reads from it. */
export interface KeptRecord {
  key?: string;
  at: Date;
  level?: Level;
  message: string;
  fields: Json;
  shape: string;
  failing: boolean;
  durationMs?: number;
  tokens?: number;
  taskId?: string;
}

const EXCEPTION = /^(?:Caused by: )?((?:[\w$]+\.)*\w*(?:Error|Exception))\b/gm;

/** What a record is grouped by: its first line without the header, and the exception that a stack trace ends in. */
export function gistOf(message: string): ReturnType<typeof readHeader> {
  const end = message.indexOf('\n');
  if (end < 0) return readHeader(message);
  const header = readHeader(message.slice(0, end).trimEnd());
  const cause = [...message.slice(end).matchAll(EXCEPTION)].at(-1)?.[1];
  return cause ? { ...header, body: `${header.body} (${cause})` } : header;
}

export function keptRecord(
  { id, at, level: given, message: whole, ...fields }: NewLogRecord,
  now: Date,
): KeptRecord {
  const message = redactAndClip(whole.trim(), MESSAGE_CHARACTERS);
  const { stamp, body, level: written } = gistOf(message);
  const level = readLevel(given) ?? written;
  return {
    key: id,
    at: readTimestamp(at ?? stamp, now) ?? now,
    level,
    message,
    fields: keptFields(fields),
    shape: clip(shapeOf(outlineOf(body)), 500),
    failing: isFailure(level, body, fields),
    durationMs: durationOf(body, fields),
    tokens: tokensOf(body, fields),
    taskId: TaskId.safeParse(fieldNamed(fields, /^(?:lessonloop\.)?task[_.]?id$/i)).data,
  };
}

const JsonValue = z.json().catch(null);

function keptFields(fields: Record<string, unknown>): Json {
  const kept: [string, Json][] = [];
  let room = FIELDS.together;
  for (const [name, value] of Object.entries(fields).slice(0, FIELDS.count)) {
    const field = Object.entries(redactJson({ [name]: JsonValue.parse(value) }, FIELDS.characters) ?? {});
    const size = JSON.stringify(field).length;
    if (size > room) continue;
    room -= size;
    kept.push(...field);
  }
  return Object.fromEntries(kept);
}

import { clip, withoutColours } from '../text/clip.js';
import { readHeader } from './header.js';
import { readLevel } from './level.js';
import type { Fields } from './measures.js';
import type { NewLogRecord } from './record.js';
import { readTimestamp } from './timestamps.js';

/** More than the server keeps, so that it can redact before it cuts. */
const RECORD_CHARACTERS = 24_000;

const NAMES = {
  message: ['message', 'msg', '@message', '@m', 'body', 'log', 'event', 'text', 'MESSAGE', 'Message'],
  at: ['at', 'time', 'timestamp', '@timestamp', 'ts', '@t', 't', 'asctime', 'datetime', 'date', 'Timestamp'],
  level: ['level', 'severity', 'lvl', 'levelname', 'log.level', '@l', 'loglevel', 'Level', 'LogLevel'],
  stack: ['stack', 'stacktrace', 'stack_trace', 'exc_info', 'exception', 'err', 'error'],
};

const PAIR = /([\w.@/-]+)=("(?:[^"\\]|\\.)*"|[^\s"]*)(?: +|$)/gy;
const FRAME =
  /^\s*(?:(?<=\s)at |at \S+ ?\(|File "|Caused by:|Suppressed:|\.\.\. \d+ |During handling of|The above exception|goroutine \d+ \[|stack backtrace:)/;
const EXCEPTION = /^(?:[\w$]+\.)*\w*(?:Error|Exception)\b/;
/** Go prints a function's name unindented, above its file. */
const GO_FRAME = /^(?:created by |[\w./*()-]+\(.*\)$)/;

export interface NumberedRecord {
  /** Where it starts, from 1. */
  line: number;
  record: NewLogRecord;
}

/** Makes records of a file's lines, each of which may be plain, JSON or logfmt. A stack trace joins its first line. */
export class RecordReader {
  #open: NumberedRecord | undefined;
  #lastLine = '';

  constructor(private readonly now: Date) {}

  /** Takes the next line that is not blank. Gives the record before it, if this line shows that it is whole. */
  push(line: number, whole: string): NumberedRecord | undefined {
    const structured = structuredRecord(whole, this.now);
    const text = clip(withoutColours(whole), RECORD_CHARACTERS);
    const open = this.#open;
    const joins = open && !structured && this.#continues(open.record, text);
    this.#lastLine = text;
    if (!joins) {
      this.#open = { line, record: structured ?? { message: text.trim() } };
      return open;
    }
    if (open.record.message.length < RECORD_CHARACTERS) open.record.message += `\n${text}`;
    return undefined;
  }

  end(): NumberedRecord | undefined {
    return this.#open;
  }

  #continues({ message, level }: NewLogRecord, text: string): boolean {
    const introduced = (): boolean => {
      const header = readHeader(message);
      return Boolean(level ?? header.level ?? header.stamp);
    };
    if (text.startsWith('Traceback (most')) return introduced() || message.includes('Traceback (most');
    if (FRAME.test(text)) return true;
    // Indentation alone is no sign in a file of bare messages.
    if (/^(?:\s|}$)/.test(text))
      return (message.includes('\n') || introduced()) && !readHeader(text.trimStart()).stamp;
    // Python's traces end with the exception, and Java's begin with it.
    if (/^\s/.test(this.#lastLine) && message.includes('Traceback (most')) return /^[\w.]+(?::|$)/.test(text);
    if (EXCEPTION.test(text)) return !message.includes('\n') && introduced();
    return message.includes('\ngoroutine ') && GO_FRAME.test(text);
  }
}

function structuredRecord(text: string, now: Date): NewLogRecord | undefined {
  const fields = text.trimStart().startsWith('{') ? jsonFields(text) : logfmtFields(text.trim());
  if (!fields) return undefined;
  const take = <T>(names: string[], read: (value: unknown) => T | undefined): T | undefined => {
    const name = names.find((name) => read(fields[name]) !== undefined);
    if (name === undefined) return undefined;
    const value = read(fields[name]);
    delete fields[name];
    return value;
  };
  const at = take(NAMES.at, (value) => readTimestamp(value, now)?.toISOString());
  const level = take(NAMES.level, readLevel);
  const said = take(NAMES.message, (value) => (typeof value === 'string' ? value.trim() : undefined));
  const stack = take(NAMES.stack, stackIn);
  const message = [said || asLogfmt(fields), stack].filter(Boolean).join('\n');
  // A logger's `id` names a request or a user as often as the record.
  const { id, at: _, level: __, ...others } = fields;
  return {
    ...others,
    ...(id === undefined ? {} : { 'log.id': id }),
    at,
    level,
    message: clip(message, RECORD_CHARACTERS),
  };
}

function stackIn(value: unknown): string | undefined {
  if (typeof value === 'object' && value !== null && 'stack' in value) return stackIn(value.stack);
  return typeof value === 'string' && value.includes('\n') ? value : undefined;
}

/** Python writes `NaN` and `Infinity`, which JSON lacks, and hand-made writers leave a last comma. */
function jsonFields(text: string): Fields | undefined {
  try {
    return JSON.parse(text);
  } catch {
    const mended = text
      .replace(/(?<=[:,[] ?)(?:NaN|-?Infinity)(?=[,\]}])/g, 'null')
      .replace(/,(?=\s*(?:[\]}]|$))/g, '');
    return mended === text ? undefined : jsonFields(mended);
  }
}

/** Only a line that is all pairs, and names its time, level or message. Others merely mention values. */
function logfmtFields(text: string): Fields | undefined {
  if (!/^[\w.@/-]+=/.test(text) || text.length > RECORD_CHARACTERS) return undefined;
  const pairs = [...text.matchAll(PAIR)];
  if (pairs.reduce((length, [pair]) => length + pair.length, 0) < text.length) return undefined;
  const fields: Fields = Object.fromEntries(pairs.map(([, name, value = '']) => [name, unquoted(value)]));
  return [...NAMES.message, ...NAMES.at, ...NAMES.level].some((name) => name in fields) ? fields : undefined;
}

function unquoted(value: string): string {
  if (!value.startsWith('"')) return value;
  return value
    .slice(1, -1)
    .replace(/\\([nt"\\])/g, (_, mark: string) => ({ n: '\n', t: '\t' })[mark] ?? mark);
}

/** Stands in for the message of a record that has none. */
export function asLogfmt(fields: Fields): string {
  const plain = Object.entries(fields).filter(([, value]) => typeof value !== 'object');
  return plain
    .map(([name, value]) => `${name}=${/\s/.test(String(value)) ? JSON.stringify(value) : value}`)
    .join(' ');
}

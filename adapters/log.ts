import { destination, type Logger, pino } from 'pino';
import { z } from 'zod';
import { messageOf } from '../domain/errors.js';
import { redactAndClip } from '../domain/text/redact.js';

export type Log = Logger;

/** A warning or an error in our own words, without the text of what it failed on. */
export interface Warning {
  level: string;
  message: string;
  org?: string;
  /** The activity, route or topic that it concerns. */
  about?: string;
}

const listeners = new WeakMap<Log, (warning: Warning) => void>();

export function onWarning(log: Log, listener: (warning: Warning) => void): void {
  listeners.set(log, listener);
}

const Written = z.object({
  level: z.number(),
  msg: z.string(),
  org: z.string().optional(),
  activity: z.string().optional(),
  route: z.string().optional(),
  topic: z.string().optional(),
});

function tell(log: Log, line: string): void {
  const written = Written.safeParse(JSON.parse(line)).data;
  const level = written && log.levels.labels[written.level];
  if (!written || (level !== 'warn' && level !== 'error' && level !== 'fatal')) return;
  const { msg: message, org, activity, route, topic } = written;
  listeners.get(log)?.({ level, message, org, about: activity ?? route ?? topic });
}

export const [STDOUT, STDERR] = [1, 2];

/** While lines cannot be written, as on a full disk, this many characters of them wait. Later ones are dropped. */
const MOST_WAITING = 2 ** 20;

/** A log that fails must never end the server, and has no one to tell. */
function linesTo(file: string | number): (line: string) => void {
  const out = destination({ dest: file, sync: true, mode: 0o600, maxLength: MOST_WAITING });
  out.on('error', () => {});
  // A line that is dropped starts no write, so the waiting ones would never leave.
  out.on('drop', () => out.write(''));
  return (line) => void out.write(line);
}

/** JSON lines, appended to a file or a descriptor. Errors can quote what they failed on, so they are redacted. */
export function openLog(file: string | number, level: string): Log {
  const err = (error: unknown): string =>
    redactAndClip((error instanceof Error && error.stack) || messageOf(error), 3_000);
  const write = linesTo(file);
  const log: Log = pino(
    { level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err, error: err } },
    {
      write(line) {
        write(line);
        tell(log, line);
      },
    },
  );
  return log;
}

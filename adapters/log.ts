import { destination, type Logger, pino } from 'pino';
import { messageOf } from '../domain/errors.js';
import { redactAndClip } from '../domain/text/redact.js';

export type Log = Logger;

/** JSON lines, appended to `file`. Errors can quote what they failed on, so they are redacted. */
export function openLog(file: string, level: string): Log {
  const err = (error: unknown): string =>
    redactAndClip((error instanceof Error && error.stack) || messageOf(error), 3_000);
  return pino(
    { level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err, error: err } },
    destination({ dest: file, sync: true, mode: 0o600 }),
  );
}

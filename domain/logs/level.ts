import { z } from 'zod';

export const Level = z.enum(['debug', 'info', 'warn', 'error', 'fatal']);
export type Level = z.infer<typeof Level>;

const SPELLINGS: Record<Level, string> = {
  debug: 'debug dbg trace verbose fine finer finest d v',
  info: 'info information informational inf notice i',
  warn: 'warn warning wrn w',
  error: 'error err severe e',
  fatal: 'fatal critical crit alert emerg emergency panic ftl f',
};

const BY_SPELLING = new Map(
  Level.options.flatMap((level) => SPELLINGS[level].split(' ').map((name) => [name, level] as const)),
);

/** A level by any common name, or by number: syslog's count down from 7, pino's and Bunyan's up from 10. */
export function readLevel(given: unknown): Level | undefined {
  if (typeof given === 'string') return BY_SPELLING.get(given.trim().toLowerCase());
  if (typeof given !== 'number') return undefined;
  if (given < 10)
    return (['fatal', 'fatal', 'fatal', 'error', 'warn', 'info', 'info'] as const)[given] ?? 'debug';
  return Level.options[Math.min(Math.max(Math.floor(given / 10) - 2, 0), 4)];
}

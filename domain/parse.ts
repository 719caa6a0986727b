import parseDuration from 'parse-duration';
import { z } from 'zod';
import { Refusal } from './errors.js';
import { holdsKey } from './text/redact.js';
import { readInteger, withPlainSpaces } from './text/typed.js';

/** Parses outside input, or refuses it with a message that names each bad field. */
export function parseInput<S extends z.ZodType>(schema: S, input: unknown, at: string[] = []): z.output<S> {
  const parsed = schema.safeParse(input, {
    error: (issue) =>
      issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : undefined,
  });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => ({ field: z.core.toDotPath([...at, ...path]), message }));
  const message = issues.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; ');
  throw new Refusal('INVALID', message, { issues });
}

/** Text with something in it. */
export const Words = z.string().trim().min(1, 'must not be empty');

export function wordsUpTo(limit: number): z.ZodString {
  return Words.max(limit, `may have at most ${limit.toLocaleString('en')} characters`);
}

/** An id or a name is kept as it is, and goes to Temporal and into paths. So a key in it is refused, not redacted. */
export function withoutKey(schema: z.ZodString): z.ZodString {
  return schema.refine((text) => !holdsKey(text), 'must not hold a secret key or token');
}

/** The caller's own id for something, such as an action. */
export const OwnId = withoutKey(wordsUpTo(200));

/** An optional field. Null counts as absent, as most JSON writers mean it. */
export function maybe<S extends z.ZodType>(schema: S) {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

/** A whole number that may also come as a string of digits. */
export function orWritten(schema: z.ZodNumber) {
  const written = z.string().transform(readInteger).pipe(schema);
  return z.union([schema, written], { error: 'must be a whole number' });
}

/** `90s`, `15m` or `1h30m`, in milliseconds. A bare number has no unit, so it is refused. */
export const Duration = z
  .string()
  .overwrite(withPlainSpaces)
  .trim()
  .regex(/^(\d+(\.\d+)? ?(ms|s|m|h|d|w|secs?|mins?|(second|minute|hour|day|week)s?) ?)+$/i, {
    error: 'must be a duration with its unit, such as 30s, 15m, 2h or 1d',
  })
  .transform((text) => Math.round(parseDuration(text) ?? 0))
  .pipe(z.number().positive('must be longer than zero'));

/** An ISO 8601 time. One without an offset is read as UTC, so that it means the same on every machine. */
export const Instant = z
  .string()
  .transform((text) =>
    withPlainSpaces(text)
      .trim()
      .replace(/^(\S{10}) /, '$1T')
      .replace(/(T.*[+-]\d\d)(\d\d)$/, '$1:$2'),
  )
  .pipe(
    z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], {
      error: 'must be an ISO 8601 time, such as 2026-01-31T09:30:00Z',
    }),
  )
  .transform((text) => new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text))
  .refine((date) => date.getUTCFullYear() >= 1970, 'must not be before 1970');

import type { ErrorBody } from '../../domain/errors.js';

/** A refusal by the server. Where there was no answer, the code is `UNREACHABLE` and the status 0. */
export class LessonloopError extends Error {
  override readonly name = 'LessonloopError';
  readonly code: string;
  readonly details: Record<string, unknown>;
  /** How long the server, or a proxy before it, asked to be left alone. */
  readonly retryAfterMs: number;

  constructor(
    readonly status: number,
    { code, message, details }: ErrorBody,
    { retryAfterMs = 0, ...options }: ErrorOptions & { retryAfterMs?: number } = {},
  ) {
    super(message, options);
    this.code = code;
    this.details = details;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Whether the server could not answer, as opposed to refusing what was asked. */
export function isOutage(error: unknown): error is LessonloopError {
  return (
    error instanceof LessonloopError && (error.status === 0 || error.status === 429 || error.status >= 500)
  );
}

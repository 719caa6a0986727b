import type { ErrorBody } from '../../domain/errors.js';

/** A refusal by the server. Where there was no answer, the code is `UNREACHABLE` and the status 0. */
export class LessonloopError extends Error {
  override readonly name = 'LessonloopError';
  readonly code: string;
  readonly details: Record<string, unknown>;

  constructor(
    readonly status: number,
    { code, message, details }: ErrorBody,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.code = code;
    this.details = details;
  }
}

/** Whether the server could not answer, as opposed to refusing what was asked. */
export function isOutage(error: unknown): error is LessonloopError {
  return (
    error instanceof LessonloopError && (error.status === 0 || error.status === 429 || error.status >= 500)
  );
}

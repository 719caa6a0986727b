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

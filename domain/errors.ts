/** Every refusal that a caller can meet, with its HTTP status. */
export const ERROR_STATUS = {
  INVALID: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  WRONG_METHOD: 405,
  ALREADY_DECIDED: 409,
  CONFLICTING_RULE: 409,
  FORGOTTEN: 409,
  KEY_REUSED: 409,
  NEAR_DUPLICATE: 409,
  NEEDS_HUMAN: 409,
  NOT_SHAREABLE: 409,
  PROVIDER_OFF: 409,
  STALE_REVISION: 409,
  TASK_ENDED: 409,
  TASK_EXISTS: 409,
  TOO_LARGE: 413,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorBody {
  code: string;
  message: string;
  details: Record<string, unknown>;
}

/** A request that cannot be met as asked. Its message is for the caller; any other error is our fault. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  toBody(): ErrorBody {
    return { code: this.code, message: this.message, details: this.details };
  }
}

export const NO_ROOM =
  "The server's disk is full, or its database was made read-only, so nothing can be stored. It goes on by itself once there is room.";

export function notFound(what: string, id: string, hint = ''): Refusal {
  return new Refusal('NOT_FOUND', `There is no ${what} with the id ${JSON.stringify(id)}. ${hint}`.trim());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import type { ErrorRequestHandler, Request } from 'express';
import { z } from 'zod';
import { ERROR_STATUS, NO_ROOM, Refusal } from '../domain/errors.js';
import { LIMITS } from '../domain/limits.js';
import { isDatabaseOutage, isFullDisk } from '../services/operations/monitoring.js';
import type { Deps } from '../services/store/deps.js';

/** What Express and its body parser throw at a request that they cannot read. */
const Unreadable = z.object({
  status: z.int().min(400).max(499),
  type: z.string().optional(),
  message: z.string(),
});

export function refusalFor(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  // Clients send again after a 503, but not after a 500.
  if (isFullDisk(error)) return new Refusal('UNAVAILABLE', NO_ROOM, { cause: 'disk-full' });
  if (isDatabaseOutage(error))
    return new Refusal(
      'UNAVAILABLE',
      'The database does not answer. Try again with the same Idempotency-Key.',
    );
  const unreadable = Unreadable.safeParse(error).data;
  if (!unreadable) return undefined;
  if (unreadable.type === 'entity.too.large') {
    return new Refusal('TOO_LARGE', `A request may have at most ${LIMITS.requestBytes / 2 ** 20} MB.`, {
      limit: LIMITS.requestBytes,
    });
  }
  // The parser's own message quotes the body.
  if (unreadable.type === 'entity.parse.failed')
    return new Refusal('INVALID', 'The body is not a JSON object.');
  return new Refusal('INVALID', `The request cannot be read: ${unreadable.message}.`);
}

/** What to answer to any error. The log gets those that are not the caller's. */
export function refusalToSend({ log }: Deps, error: unknown, request: Request): Refusal {
  const refusal = refusalFor(error);
  if (!refusal)
    log.error({ err: error, method: request.method, route: request.route?.path }, 'A request failed');
  else if (isFullDisk(error)) log.warn('A request found the disk full');
  else if (isDatabaseOutage(error)) log.warn({ err: error }, 'A request found the database away');
  return refusal ?? new Refusal('INTERNAL', "The request failed. The server's log has the cause.");
}

export function replyWithError(deps: Deps): ErrorRequestHandler {
  return (error, request, response, next) => {
    const refusal = refusalToSend(deps, error, request);
    if (response.headersSent) return next(error);
    if (refusal.code === 'UNAUTHENTICATED') response.set('WWW-Authenticate', 'Bearer');
    response.status(ERROR_STATUS[refusal.code]).json({ error: refusal.toBody() });
  };
}

import type { IncomingMessage } from 'node:http';
import type { Request, RequestHandler } from 'express';
import { isPerson } from '../domain/access.js';
import { SPEAKER_HEADER } from '../domain/contract/endpoint.js';
import { Refusal } from '../domain/errors.js';
import { SECOND } from '../domain/time.js';
import { identify } from '../services/access/tokens.js';
import { identifySession } from '../services/dashboard/sessions.js';
import type { Deps } from '../services/store/deps.js';
import { type Caller, idempotencyFor } from '../services/store/write.js';

const LONGEST_KEY = 255;

const authenticated = new WeakMap<IncomingMessage, { caller: Caller; token: string }>();

/** Runs before the body is read, so that a stranger cannot make us parse one. */
export function authenticate(deps: Deps): RequestHandler {
  return async (request, response, next) => {
    const token = /^Bearer +(\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
    if (!token) throw new Refusal('UNAUTHENTICATED', 'Send a token as "Authorization: Bearer TOKEN".');
    const caller = (await identify(deps, token)) ?? (await identifySession(deps, token));
    if (!caller) throw new Refusal('UNAUTHENTICATED', 'This token is unknown or revoked.');
    const waitMs = deps.rateLimit(caller.tokenId ?? `${caller.org}:${caller.user}`, performance.now());
    if (waitMs > 0) {
      const retryAfter = Math.ceil(waitMs / SECOND);
      response.set('Retry-After', String(retryAfter));
      const message = `This token is over the server's LESSONLOOP_RATE_LIMIT. Try again in ${retryAfter} s.`;
      throw new Refusal('RATE_LIMITED', message, { retryAfter });
    }
    const speaker = request.get(SPEAKER_HEADER);
    if (speaker !== undefined && speaker !== 'agent')
      throw new Refusal('INVALID', `${SPEAKER_HEADER} may only be "agent".`);
    authenticated.set(request, { caller: speaker ? asAgent(caller) : caller, token });
    next();
  };
}

/** A person's token in a program's hands: the same user, without a person's authority. */
export function asAgent(caller: Caller): Caller {
  return isPerson(caller) ? { ...caller, role: 'agent', firstAdmin: false } : caller;
}

/** Who is calling, with their idempotency key bound to this very request. */
export function callerOf(request: Request): Caller {
  const found = authenticated.get(request);
  if (!found) throw new Error(`${request.path} is served without authentication.`);
  const key = request.get('idempotency-key');
  if (!key) return found.caller;
  if (key.length > LONGEST_KEY)
    throw new Refusal('INVALID', `Idempotency-Key may have at most ${LONGEST_KEY} characters.`);
  const asked = `${request.method} ${request.originalUrl} ${JSON.stringify(request.body ?? {}, inKeyOrder)}`;
  return { ...found.caller, idempotency: idempotencyFor(found.token, key, asked) };
}

/** A retry is the same request even if its sender writes the fields in another order. */
function inKeyOrder(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

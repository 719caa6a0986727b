import { isIP } from 'node:net';
import type { RequestHandler } from 'express';
import { Refusal } from '../domain/errors.js';

export interface Site {
  /** The address that the server listens on. */
  host: string;
  publicUrl?: string;
}

const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

const isLoopback = (name: string): boolean => /^(?:localhost|127(?:\.\d+){3}|::1)$/.test(name);

/** Keeps web pages out. They can reach a local port, directly or under a name that they point at it. */
export function sameSiteOnly({ host, publicUrl }: Site): RequestHandler {
  const published = parseUrl(publicUrl ?? '');
  const isOurs = (name: string): boolean =>
    isLoopback(name) ||
    name === host ||
    name === published?.hostname ||
    (!isLoopback(host) && isIP(name) !== 0);

  return (request, _response, next) => {
    const addressed = parseUrl(`http://${request.get('host') ?? ''}`);
    if (!addressed || !isOurs(addressed.hostname.replace(/^\[|\]$/g, ''))) {
      throw new Refusal(
        'FORBIDDEN',
        'This server does not answer to that Host. LESSONLOOP_PUBLIC_URL adds one.',
      );
    }
    const origin = request.get('origin');
    if (origin !== undefined && origin !== addressed.origin && origin !== published?.origin) {
      throw new Refusal('FORBIDDEN', 'This server takes no requests from another Origin.');
    }
    next();
  };
}

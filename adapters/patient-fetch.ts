import { fetch } from 'undici';
import { dispatcher as routed } from './proxy-fetch.js';

/** No connection was made, so the server did no work. */
export class NeverSent extends Error {
  override readonly name = 'NeverSent';
}

const NO_CONNECTION = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;
/** A proxy that refuses a connection has no code of its own. */
const PROXY_REFUSED = /^Proxy (?:response|Authentication Required)/;

/** Waits until its signal aborts. Node's own `fetch` gives up on a silent server after five minutes. */
export const patientFetch: typeof globalThis.fetch = async (url, init) => {
  const dispatcher = routed.compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  try {
    return await fetch(url, { ...init, dispatcher });
  } catch (error) {
    throw error instanceof Error && failedToConnect(error.cause) ? new NeverSent() : error;
  }
};

function failedToConnect(cause: unknown): boolean {
  // One error for each address of the host.
  if (cause instanceof AggregateError) return cause.errors.every(failedToConnect);
  if (!(cause instanceof Error)) return false;
  if (PROXY_REFUSED.test(cause.message) || failedToConnect(cause.cause)) return true;
  return (
    ('syscall' in cause && cause.syscall === 'connect') ||
    ('code' in cause && NO_CONNECTION.test(String(cause.code)))
  );
}

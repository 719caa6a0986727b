import { ItemError } from '../../domain/contract/batch.js';
import {
  type Endpoint,
  hasBody,
  type Methods,
  PATH_PARAM,
  SPEAKER_HEADER,
  splitFields,
} from '../../domain/contract/endpoint.js';
import { type Endpoints, endpoints } from '../../domain/contract/index.js';
import { API_PREFIX } from '../../domain/links.js';
import { LessonloopError } from './error.js';

export interface ClientOptions {
  url: string;
  token: string;
  /** How often a request that got no answer is sent again. Each write carries a key, so none is applied twice. */
  retries?: number;
  /** How long each try may take. By default there is no limit, since a playbook's run may be waited for. */
  timeoutMs?: number;
  /** Makes a reviewer's or admin's token count as an agent's, so that nothing it writes is a person's word. */
  asAgent?: boolean;
}

export interface CallOptions {
  /** For a write that you may send again yourself, such as after a restart. */
  idempotencyKey?: string;
  signal?: AbortSignal;
  /** In place of the global one, which in Node gives up on an answer after five minutes. */
  fetch?: typeof fetch;
}

/** A method for each route. Its first argument holds the path's parameters and the body's fields. */
export type Client = Methods<Endpoints, [options?: CallOptions]>;

const FIRST_PAUSE_MS = 200;
/** A server that asks for a longer pause than this, or than `timeoutMs`, is not waited for. */
const LONGEST_PAUSE_MS = 60_000;
const PASSING_STATUSES = [0, 429, 502, 503, 504];

export function createClient(options: ClientOptions): Client {
  const methods = Object.entries<Endpoint>(endpoints).map(([name, endpoint]) => [
    name,
    (fields = {}, callOptions: CallOptions = {}) => call(options, endpoint, fields, callOptions),
  ]);
  return Object.fromEntries(methods);
}

/** A browser has `randomUUID` on HTTPS and localhost only. */
export function randomKey(bytes = 16): string {
  const random = [...crypto.getRandomValues(new Uint8Array(bytes))];
  return random.map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function call(
  { url, token, retries = 3, timeoutMs, asAgent }: ClientOptions,
  endpoint: Endpoint,
  fields: object,
  { idempotencyKey = randomKey(), signal, fetch: fetcher = fetch }: CallOptions,
): Promise<unknown> {
  const { params, input } = splitFields(endpoint, fields);
  const path = endpoint.path.replace(PATH_PARAM, (_, name: string) =>
    encodeURIComponent(String(params[name])),
  );
  const target = new URL(url.replace(/\/+$/, '') + API_PREFIX + path);
  for (const [name, value] of hasBody(endpoint) ? [] : Object.entries(input)) {
    if (value !== undefined && value !== null) target.searchParams.set(name, String(value));
  }
  const request = {
    method: endpoint.method,
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'idempotency-key': idempotencyKey,
      ...(asAgent && { [SPEAKER_HEADER]: 'agent' }),
    },
    body: hasBody(endpoint) ? JSON.stringify(input) : undefined,
  };

  for (let tries = 0; ; tries++) {
    const limits = [signal ?? [], timeoutMs ? AbortSignal.timeout(timeoutMs) : []].flat();
    try {
      return await send(fetcher, target, {
        ...request,
        signal: limits.length > 1 ? AbortSignal.any(limits) : limits[0],
      });
    } catch (error) {
      signal?.throwIfAborted();
      const passing = error instanceof LessonloopError && PASSING_STATUSES.includes(error.status);
      if (!passing || tries === retries) throw error;
      if (error.retryAfterMs > Math.min(timeoutMs || LONGEST_PAUSE_MS, LONGEST_PAUSE_MS)) throw error;
      await pause(Math.max(FIRST_PAUSE_MS * 2 ** tries, error.retryAfterMs), signal);
    }
  }
}

/** Ends early if `signal` aborts. */
function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);
  });
}

/** The header holds seconds or a date. */
function retryAfterMsOf({ headers }: Response): number {
  const given = headers.get('retry-after') ?? '';
  const ms = /^[\d.]+$/.test(given) ? Number(given) * 1_000 : Date.parse(given) - Date.now();
  return Math.max(ms, 0) || 0;
}

/** Replies are not validated, so that a newer server may add fields and values. */
async function send(fetcher: typeof fetch, target: URL, request: RequestInit): Promise<unknown> {
  let response: Response;
  let body: unknown;
  try {
    response = await fetcher(target, request);
    body = await (response.headers.get('content-type')?.includes('json') ? response.json() : response.text());
  } catch (cause) {
    throw new LessonloopError(
      0,
      { code: 'UNREACHABLE', message: `Lessonloop does not answer at ${target.origin}.`, details: {} },
      { cause },
    );
  }
  if (response.ok) return body;
  const foreign = {
    code: 'UNEXPECTED',
    message: `${target.origin} answered ${response.status}, and not as Lessonloop does.`,
    details: {},
  };
  throw new LessonloopError(response.status, ItemError.safeParse(body).data?.error ?? foreign, {
    retryAfterMs: retryAfterMsOf(response),
  });
}

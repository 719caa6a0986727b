import type { z } from 'zod';
import { ItemError } from '../../domain/contract/batch.js';
import { API_PREFIX, type Endpoint, hasBody, type Params } from '../../domain/contract/endpoint.js';
import { type Endpoints, endpoints } from '../../domain/contract/index.js';
import { LessonloopError } from './error.js';

export interface ClientOptions {
  url: string;
  token: string;
  /** How often a request that got no answer is sent again. Each write carries a key, so none is applied twice. */
  retries?: number;
}

type Fields<E extends Endpoint> = Params<E> & {
  [K in keyof z.input<E['input']> as string extends K ? never : K]: z.input<E['input']>[K];
};

type Method<E extends Endpoint> = (
  ...fields: object extends Fields<E> ? [fields?: Fields<E>] : [fields: Fields<E>]
) => Promise<z.output<E['reply']>>;

/** A method for each route. Its one argument holds the path's parameters and the body's fields. */
export type Client = { [Name in keyof Endpoints]: Method<Endpoints[Name]> };

const FIRST_PAUSE_MS = 200;
const PASSING_STATUSES = [0, 429, 502, 503, 504];

export function createClient(options: ClientOptions): Client {
  const methods = Object.entries<Endpoint>(endpoints).map(([name, endpoint]) => [
    name,
    (fields = {}) => call(options, endpoint, fields),
  ]);
  return Object.fromEntries(methods);
}

async function call(
  { url, token, retries = 3 }: ClientOptions,
  endpoint: Endpoint,
  fields: Record<string, unknown>,
): Promise<unknown> {
  const rest = { ...fields };
  const path = endpoint.path.replace(/:(\w+)/g, (_, name: string) => {
    delete rest[name];
    return encodeURIComponent(String(fields[name]));
  });
  const target = new URL(url.replace(/\/+$/, '') + API_PREFIX + path);
  for (const [name, value] of hasBody(endpoint) ? [] : Object.entries(rest)) {
    if (value !== undefined && value !== null) target.searchParams.set(name, String(value));
  }
  const request = {
    method: endpoint.method,
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'idempotency-key': crypto.randomUUID(),
    },
    body: hasBody(endpoint) ? JSON.stringify(rest) : undefined,
  };

  for (let tries = 0; ; tries++) {
    try {
      return await send(target, request);
    } catch (error) {
      const passing = error instanceof LessonloopError && PASSING_STATUSES.includes(error.status);
      if (!passing || tries === retries) throw error;
      await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS * 2 ** tries));
    }
  }
}

/** Replies are not validated, so that a newer server may add fields and values. */
async function send(target: URL, request: RequestInit): Promise<unknown> {
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(target, request);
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
  throw new LessonloopError(response.status, ItemError.safeParse(body).data?.error ?? foreign);
}

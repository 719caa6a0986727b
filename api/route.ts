import type { Request, RequestHandler } from 'express';
import { z } from 'zod';
import { requireRole } from '../domain/access.js';
import { type Endpoint, hasBody, type Params } from '../domain/contract/endpoint.js';
import { parseInput } from '../domain/parse.js';
import { Name } from '../domain/scopes.js';
import { storableJson } from '../domain/text/json.js';
import type { Deps } from '../services/store/deps.js';
import { currentProject, requestAfterMerges } from '../services/store/project-aliases.js';
import type { Caller } from '../services/store/write.js';
import { callerOf } from './authenticate.js';

export interface Route {
  endpoint: Endpoint;
  handler(deps: Deps): RequestHandler;
  /** The same without HTTP, for a caller in this process. */
  call(deps: Deps, caller: Caller, input: unknown, params: unknown): Promise<unknown>;
}

const ProjectPath = z.looseObject({ id: Name });

type Handle<E extends Endpoint> = (
  deps: Deps,
  caller: Caller,
  input: z.output<E['input']>,
  params: Params<E>,
) => Promise<z.output<E['reply']>>;

/** Serves an endpoint of the contract: authorises, parses, calls `handle` and replies. */
export function route<E extends Endpoint>(
  endpoint: E,
  handle: Handle<E>,
  statusOf: (reply: z.output<E['reply']>) => number = () => 200,
): Route {
  const Params = z.custom<Params<E>>(); // Express has matched the path that names them.
  const answer = async (
    deps: Deps,
    caller: Caller,
    given: unknown,
    params: unknown,
  ): Promise<z.output<E['reply']>> => {
    requireRole(caller, endpoint.role);
    const input = parseInput<E['input']>(
      endpoint.input,
      caller.noAliases ? given : await requestAfterMerges(deps.db.queries, caller.org, given),
    );
    return handle(
      deps,
      caller,
      input,
      Params.parse(await pathAfterMerges(deps, caller, endpoint, storableJson(params))),
    );
  };
  return {
    endpoint,
    call: async (deps, caller, input, params) => answer(deps, caller, storableJson(input), params),
    handler: (deps) => async (request, response) => {
      const given = storableJson(inputOf(endpoint, request)); // First, since it bounds the depth of all that follows.
      const reply = await answer(deps, callerOf(request), given, request.params);
      response.status(statusOf(reply));
      if (typeof reply === 'string') response.type('text/markdown').send(reply);
      else response.json(reply);
    },
  };
}

async function pathAfterMerges(
  { db }: Deps,
  { org }: Caller,
  { path }: Endpoint,
  params: unknown,
): Promise<unknown> {
  const named = path.startsWith('/projects/:id') ? ProjectPath.safeParse(params).data : undefined;
  return named ? { ...named, id: await currentProject(db.queries, org, named.id) } : params;
}

function inputOf(endpoint: Endpoint, request: Request): unknown {
  return hasBody(endpoint) ? (request.body ?? {}) : request.query;
}

/** A part of the path, parsed as a field of its name. */
export function param<S extends z.ZodType>(name: string, schema: S, value: string): z.output<S> {
  return parseInput(schema, value, [name]);
}

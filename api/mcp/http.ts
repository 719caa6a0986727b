import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { RequestHandler } from 'express';
import { z } from 'zod';
import { type Endpoint, splitFields } from '../../domain/contract/endpoint.js';
import { endpoints } from '../../domain/contract/index.js';
import { Refusal } from '../../domain/errors.js';
import { parseInput } from '../../domain/parse.js';
import { Name } from '../../domain/scopes.js';
import { TaskId } from '../../domain/tasks/task.js';
import { storableJson } from '../../domain/text/json.js';
import type { Deps } from '../../services/store/deps.js';
import type { Caller } from '../../services/store/write.js';
import { asAgent, callerOf } from '../authenticate.js';
import { refusalFor } from '../errors.js';
import { routes } from '../routes/index.js';
import { URGENT } from '../urgent.js';
import { createMcpServer } from './server.js';
import type { Api } from './session.js';

/** The API keeps no state, so a connection's defaults are in its URL. */
const Defaults = z.object({ project: Name.optional(), task: TaskId.optional() });

/** Streamable HTTP. Each request is served by itself, for its own caller. */
export function mcpOverHttp(deps: Deps): RequestHandler {
  return async (request, response) => {
    const body = storableJson(request.body);
    const { project, task } = parseInput(Defaults, request.query);
    const api = localApi(deps, asAgent(callerOf(request)));
    const handler = createMcpHandler(() =>
      createMcpServer({ api: () => api, project, surroundingTask: async () => task }),
    );
    await toNodeHandler(handler)(request, response, body).finally(handler.close);
  };
}

/** The REST routes as methods, with their roles and parsing. */
function localApi(deps: Deps, caller: Caller): Api {
  const call = async (endpoint: Endpoint, fields: object): Promise<unknown> => {
    const { input, params } = splitFields(endpoint, fields);
    const endRequest = URGENT.includes(endpoint) ? deps.priority.beginRequest() : undefined;
    try {
      const route = routes.find((each) => each.endpoint === endpoint);
      if (!route) throw new Error(`${endpoint.path} is not served.`);
      return await route.call(deps, caller, input, params);
    } catch (error) {
      const refusal = refusalFor(error);
      if (refusal) throw refusal;
      deps.log.error({ err: error, route: endpoint.path }, 'An MCP call failed');
      throw new Refusal('INTERNAL', "The call failed. The server's log has the cause.");
    } finally {
      endRequest?.();
    }
  };
  const methods = Object.entries<Endpoint>(endpoints).map(([name, endpoint]) => [
    name,
    (fields = {}) => call(endpoint, fields),
  ]);
  return Object.fromEntries(methods);
}

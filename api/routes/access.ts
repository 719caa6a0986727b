import { accessEndpoints as api } from '../../domain/contract/access.js';
import { Name } from '../../domain/scopes.js';
import { createAgentToken, listTokens, revokeToken } from '../../services/access/tokens.js';
import { eraseTask } from '../../services/erasure/tasks.js';
import { eraseUser } from '../../services/erasure/users.js';
import { param, type Route, route } from '../route.js';

export const accessRoutes: Route[] = [
  route(api.listTokens, listTokens),
  route(api.revokeToken, async (deps, caller, _, { id }) => ({ token: await revokeToken(deps, caller, id) })),
  route(api.createAgentToken, createAgentToken),
  route(api.eraseTask, async (deps, caller, _, { id }) => ({ erased: await eraseTask(deps, caller, id) })),
  route(api.eraseUser, async (deps, caller, _, { name }) => ({
    erased: await eraseUser(deps, caller, param('name', Name, name)),
  })),
];

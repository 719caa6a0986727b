import { recallEndpoints as api } from '../../domain/contract/recall.js';
import { Name } from '../../domain/scopes.js';
import { listAgentTypes, setAgentType } from '../../services/context/agent-types.js';
import { getContext } from '../../services/context/director.js';
import { getHotIndex, pin, unpin } from '../../services/context/hot-index.js';
import { recall } from '../../services/context/recall.js';
import { search } from '../../services/context/search.js';
import { searchTasks } from '../../services/context/search-tasks.js';
import { param, type Route, route } from '../route.js';

export const recallRoutes: Route[] = [
  route(api.getContext, async (deps, caller, request) => ({
    context: await getContext(deps, caller, request),
  })),
  route(api.search, search),
  route(api.searchTasks, async (deps, caller, request) => ({
    results: await searchTasks(deps, caller, request),
  })),
  route(api.recall, recall),
  route(api.getHotIndex, async (deps, caller, _, { id }) => ({
    hotIndex: await getHotIndex(deps, caller, param('id', Name, id)),
  })),
  route(api.pin, async (deps, caller, _, { id, memoryId }) => ({
    hotIndex: await pin(deps, caller, param('id', Name, id), memoryId),
  })),
  route(api.unpin, async (deps, caller, _, { id, memoryId }) => ({
    hotIndex: await unpin(deps, caller, param('id', Name, id), memoryId),
  })),
  route(api.listAgentTypes, async (deps, caller) => ({ agentTypes: await listAgentTypes(deps, caller) })),
  route(api.setAgentType, async (deps, caller, settings, { name }) => ({
    agentType: await setAgentType(deps, caller, { ...settings, name: param('name', Name, name) }),
  })),
];

import { recallEndpoints as api } from '../../domain/contract/recall.js';
import { getContext } from '../../services/context/director.js';
import { search } from '../../services/search/search.js';
import { type Route, route } from '../route.js';

export const recallRoutes: Route[] = [
  route(api.getContext, async (deps, caller, request) => ({
    context: await getContext(deps, caller, request),
  })),
  route(api.search, async (deps, caller, request) => ({ results: await search(deps, caller, request) })),
];

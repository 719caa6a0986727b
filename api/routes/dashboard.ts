import { dashboardEndpoints as api } from '../../domain/contract/dashboard.js';
import { readStamp } from '../../services/dashboard/changes.js';
import { listScopes, readFirstSteps, readOverview, readWaiting } from '../../services/dashboard/overview.js';
import { createSignIn } from '../../services/dashboard/sessions.js';
import { listDeliveries } from '../../services/tasks/read.js';
import { type Route, route } from '../route.js';

export const dashboardRoutes: Route[] = [
  route(api.createSignIn, createSignIn, () => 201),
  route(api.getChanges, async (deps, caller) => ({ stamp: await readStamp(deps, caller) })),
  route(api.getOverview, async (deps, caller) => ({ overview: await readOverview(deps, caller) })),
  route(api.getWaiting, async (deps, caller) => ({ waiting: await readWaiting(deps, caller) })),
  route(api.getFirstSteps, async (deps, caller) => ({ firstSteps: await readFirstSteps(deps, caller) })),
  route(api.listScopes, async (deps, caller) => ({ scopes: await listScopes(deps, caller) })),
  route(api.listDeliveries, async (deps, caller, _input, { id }) => ({
    deliveries: await listDeliveries(deps, caller, id),
  })),
];

import { measureEndpoints as api } from '../../domain/contract/measures.js';
import { readImpact } from '../../services/measures/impact.js';
import { readMemoryHealth } from '../../services/measures/memory-health.js';
import { type Route, route } from '../route.js';

export const measureRoutes: Route[] = [
  route(api.getMemoryHealth, async (deps, caller, window) => ({
    memoryHealth: await readMemoryHealth(deps, caller, window),
  })),
  route(api.getImpact, async (deps, caller, filter) => ({ impact: await readImpact(deps, caller, filter) })),
];

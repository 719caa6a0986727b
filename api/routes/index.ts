import type { Route } from '../route.js';
import { memoryRoutes } from './memory.js';
import { operationRoutes } from './operations.js';
import { ruleRoutes } from './rules.js';
import { taskRoutes } from './tasks.js';

export const routes: Route[] = [...taskRoutes, ...memoryRoutes, ...ruleRoutes, ...operationRoutes];

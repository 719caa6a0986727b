import type { Route } from '../route.js';
import { accessRoutes } from './access.js';
import { conversationRoutes } from './conversations.js';
import { dashboardRoutes } from './dashboard.js';
import { identityRoutes } from './identity.js';
import { logRoutes } from './logs.js';
import { measureRoutes } from './measures.js';
import { memoryRoutes } from './memory.js';
import { operationRoutes } from './operations.js';
import { projectRoutes } from './projects.js';
import { recallRoutes } from './recall.js';
import { ruleRoutes } from './rules.js';
import { knowledgeRoutes } from './scans.js';
import { sharingRoutes } from './sharing.js';
import { taskRoutes } from './tasks.js';
import { vaultRoutes } from './vault.js';

export const routes: Route[] = [
  ...identityRoutes,
  ...taskRoutes,
  ...conversationRoutes,
  ...recallRoutes,
  ...memoryRoutes,
  ...ruleRoutes,
  ...operationRoutes,
  ...accessRoutes,
  ...measureRoutes,
  ...logRoutes,
  ...projectRoutes,
  ...vaultRoutes,
  ...knowledgeRoutes,
  ...sharingRoutes,
  ...dashboardRoutes,
];

import { accessEndpoints } from './access.js';
import { conversationEndpoints } from './conversations.js';
import { dashboardEndpoints } from './dashboard.js';
import { identityEndpoints } from './identity.js';
import { logEndpoints } from './logs.js';
import { measureEndpoints } from './measures.js';
import { memoryEndpoints } from './memory.js';
import { operationEndpoints } from './operations.js';
import { projectEndpoints } from './projects.js';
import { recallEndpoints } from './recall.js';
import { ruleEndpoints } from './rules.js';
import { knowledgeEndpoints } from './scans.js';
import { sharingEndpoints } from './sharing.js';
import { taskEndpoints } from './tasks.js';
import { vaultEndpoints } from './vault.js';

export const endpoints = {
  ...identityEndpoints,
  ...taskEndpoints,
  ...conversationEndpoints,
  ...recallEndpoints,
  ...memoryEndpoints,
  ...ruleEndpoints,
  ...operationEndpoints,
  ...accessEndpoints,
  ...measureEndpoints,
  ...logEndpoints,
  ...projectEndpoints,
  ...vaultEndpoints,
  ...knowledgeEndpoints,
  ...sharingEndpoints,
  ...dashboardEndpoints,
};
export type Endpoints = typeof endpoints;

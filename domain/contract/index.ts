import { memoryEndpoints } from './memory.js';
import { operationEndpoints } from './operations.js';
import { recallEndpoints } from './recall.js';
import { ruleEndpoints } from './rules.js';
import { taskEndpoints } from './tasks.js';

export const endpoints = {
  ...taskEndpoints,
  ...recallEndpoints,
  ...memoryEndpoints,
  ...ruleEndpoints,
  ...operationEndpoints,
};
export type Endpoints = typeof endpoints;

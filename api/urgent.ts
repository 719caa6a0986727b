import type { Endpoint } from '../domain/contract/endpoint.js';
import { endpoints } from '../domain/contract/index.js';

/** What an agent stands still for, over REST or MCP. Bulk work waits while one of these is under way. */
export const URGENT: Endpoint[] = [
  endpoints.search,
  endpoints.recall,
  endpoints.getContext,
  endpoints.startTask,
  endpoints.recordActions,
  endpoints.sendEvents,
];

import { z } from 'zod';
import { Context, ContextRequest } from '../context/context.js';
import { HotIndex } from '../context/hot-index.js';
import { AgentType } from '../context/reader.js';
import { Recall, RecalledPart } from '../context/recall.js';
import { ScoredMemory, ScoredTask, Search, TaskSearch } from '../search/search.js';
import type { Endpoint } from './endpoint.js';

const { unavailable } = Context.shape;
const OneHotIndex = z.object({ hotIndex: HotIndex });

export const recallEndpoints = {
  getContext: {
    method: 'POST',
    path: '/context',
    role: 'agent',
    summary: 'The context that a task gets',
    input: ContextRequest,
    reply: z.object({ context: Context }),
  },
  search: {
    method: 'POST',
    path: '/search',
    role: 'agent',
    summary: 'Search memory',
    input: Search,
    reply: z.object({ results: z.array(ScoredMemory), unavailable }),
  },
  searchTasks: {
    method: 'POST',
    path: '/search/tasks',
    role: 'agent',
    summary: 'Search past tasks and their journals',
    input: TaskSearch,
    reply: z.object({ results: z.array(ScoredTask) }),
  },
  recall: {
    method: 'POST',
    path: '/recall',
    role: 'agent',
    summary: 'Answer each part of a request from the cheapest layer that can',
    input: Recall,
    reply: z.object({ parts: z.array(RecalledPart), unavailable }),
  },
  getHotIndex: {
    method: 'GET',
    path: '/projects/:id/hot-index',
    role: 'agent',
    summary: "A project's most useful memories, in under 500 tokens",
    input: z.object({}),
    reply: OneHotIndex,
  },
  pin: {
    method: 'PUT',
    path: '/projects/:id/pins/:memoryId',
    role: 'reviewer',
    summary: "Keep a memory in a project's hot index",
    input: z.object({}),
    reply: OneHotIndex,
  },
  unpin: {
    method: 'DELETE',
    path: '/projects/:id/pins/:memoryId',
    role: 'reviewer',
    summary: "Leave a memory's place in the hot index to curation",
    input: z.object({}),
    reply: OneHotIndex,
  },
  listAgentTypes: {
    method: 'GET',
    path: '/agent-types',
    role: 'agent',
    summary: 'The agent types that have settings',
    input: z.object({}),
    reply: z.object({ agentTypes: z.array(AgentType) }),
  },
  setAgentType: {
    method: 'PUT',
    path: '/agent-types/:name',
    role: 'reviewer',
    summary: 'Limit an agent type to proven memory, or exempt it from the holdout',
    input: AgentType.omit({ name: true }).partial(),
    reply: z.object({ agentType: AgentType }),
  },
} as const satisfies Record<string, Endpoint>;

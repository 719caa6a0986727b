import { z } from 'zod';
import { Context, ContextRequest } from '../context/context.js';
import { ScoredMemory, Search } from '../search/search.js';
import type { Endpoint } from './endpoint.js';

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
    reply: z.object({ results: z.array(ScoredMemory) }),
  },
} as const satisfies Record<string, Endpoint>;

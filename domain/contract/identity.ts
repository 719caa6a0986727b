import { z } from 'zod';
import { Role } from '../access.js';
import type { Endpoint } from './endpoint.js';

export const identityEndpoints = {
  getIdentity: {
    method: 'GET',
    path: '/me',
    role: 'agent',
    summary: 'Whose token this is',
    input: z.object({}),
    reply: z.object({ identity: z.object({ org: z.string(), user: z.string(), role: Role }) }),
  },
} as const satisfies Record<string, Endpoint>;

import { z } from 'zod';
import { Role } from '../access.js';
import { maybe } from '../parse.js';
import { Name } from '../scopes.js';
import type { Endpoint } from './endpoint.js';
import { IssuedToken } from './operations.js';
import { NextCursor, Paging } from './paging.js';

export const TokenRecord = z.object({
  id: z.string(),
  org: z.string(),
  user: z.string(),
  role: Role,
  firstAdmin: z.boolean(),
  parentId: z.string().nullable().describe('The token that it was made from, and is revoked with'),
  createdAt: z.string(),
  revokedAt: z.string().nullable(),
});
export type TokenRecord = z.infer<typeof TokenRecord>;

export const TokenFilter = Paging.extend({ user: maybe(Name), org: maybe(Name) });
export type TokenFilter = z.infer<typeof TokenFilter>;

export const Erased = z.object({ tasks: z.int(), memories: z.int(), tokens: z.int() });
export type Erased = z.infer<typeof Erased>;

export const accessEndpoints = {
  listTokens: {
    method: 'GET',
    path: '/tokens',
    role: 'agent',
    summary: "Tokens, without their secrets: the organisation's for an admin, and otherwise one's own",
    input: TokenFilter,
    reply: z.object({ tokens: z.array(TokenRecord), nextCursor: NextCursor }),
  },
  revokeToken: {
    method: 'DELETE',
    path: '/tokens/:id',
    role: 'agent',
    summary:
      'Revoke a token and those made from it. Only an admin revokes another token than the one that asks',
    input: z.object({}),
    reply: z.object({ token: TokenRecord }),
  },
  createAgentToken: {
    method: 'POST',
    path: '/me/agent-tokens',
    role: 'orchestrator',
    summary: "Make a token with the agent role from this one, for its user's hooks and MCP",
    input: z.object({}),
    reply: IssuedToken,
  },
  eraseTask: {
    method: 'POST',
    path: '/tasks/:id/erase',
    role: 'admin',
    summary: 'Erase a task, and the memories that rest on it alone',
    input: z.object({}),
    reply: z.object({ erased: Erased }),
  },
  eraseUser: {
    method: 'POST',
    path: '/users/:name/erase',
    role: 'admin',
    summary: "Erase a user's tokens, tasks, personal memory and name",
    input: z.object({}),
    reply: z.object({ erased: Erased }),
  },
} as const satisfies Record<string, Endpoint>;

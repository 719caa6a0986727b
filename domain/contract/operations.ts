import { z } from 'zod';
import { Role } from '../access.js';
import { Health } from '../operations/health.js';
import { maybe } from '../parse.js';
import { Playbook, Retiming, Run } from '../playbooks.js';
import { Name } from '../scopes.js';
import type { Endpoint } from './endpoint.js';

export const NewToken = z.object({ role: Role, user: maybe(Name), org: maybe(Name) });
export type NewToken = z.infer<typeof NewToken>;

export const IssuedToken = z.object({
  token: z.string(),
  id: z.string(),
  role: Role,
  user: z.string(),
  org: z.string(),
});
export type IssuedToken = z.infer<typeof IssuedToken>;

export const operationEndpoints = {
  listPlaybooks: {
    method: 'GET',
    path: '/playbooks',
    role: 'orchestrator',
    summary: 'The playbooks with their schedules and last runs',
    input: z.object({}),
    reply: z.object({ playbooks: z.array(Playbook) }),
  },
  schedulePlaybook: {
    method: 'PUT',
    path: '/playbooks/:name/schedule',
    role: 'orchestrator',
    summary: 'Retime, pause or resume a playbook',
    input: Retiming,
    reply: z.object({ playbook: Playbook }),
  },
  runPlaybook: {
    method: 'POST',
    path: '/playbooks/:name/runs',
    role: 'orchestrator',
    summary: 'Run a playbook now',
    input: z.object({ wait: maybe(z.boolean()) }),
    reply: z.object({ run: Run }),
  },
  getRun: {
    method: 'GET',
    path: '/runs/:id',
    role: 'orchestrator',
    summary: 'A run of a playbook',
    input: z.object({}),
    reply: z.object({ run: Run }),
  },
  createToken: {
    method: 'POST',
    path: '/tokens',
    role: 'admin',
    summary: 'Create a token',
    input: NewToken,
    reply: IssuedToken,
  },
  getHealth: {
    method: 'GET',
    path: '/health',
    role: 'agent',
    summary: 'Counts, backlogs, model spend and current failures',
    input: z.object({}),
    reply: z.object({ health: Health }),
  },
  retrySetAside: {
    method: 'POST',
    path: '/set-aside/retry',
    role: 'orchestrator',
    summary: 'Try again what was set aside',
    input: z.object({ id: maybe(z.string()).describe('By default, all of it') }),
    reply: z.object({ retried: z.int() }),
  },
} as const satisfies Record<string, Endpoint>;

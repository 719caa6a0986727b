import { z } from 'zod';
import { NewReadme, Readme } from '../projects/readme.js';
import type { Endpoint } from './endpoint.js';

export const projectEndpoints = {
  getReadme: {
    method: 'GET',
    path: '/projects/:id/readme',
    role: 'agent',
    summary: "A project's README",
    input: z.object({}),
    reply: Readme,
  },
  putReadme: {
    method: 'PUT',
    path: '/projects/:id/readme',
    role: 'agent',
    summary: "Write a project's README",
    input: NewReadme,
    reply: Readme,
  },
} as const satisfies Record<string, Endpoint>;

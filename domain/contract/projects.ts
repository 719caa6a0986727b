import { z } from 'zod';
import { Advice } from '../orchestrator/advice.js';
import { TaskKind } from '../orchestrator/task-kind.js';
import { Project } from '../projects/project.js';
import { NewReadme, Readme } from '../projects/readme.js';
import type { Endpoint } from './endpoint.js';
import { NextCursor, Paging } from './paging.js';

export const projectEndpoints = {
  listProjects: {
    method: 'GET',
    path: '/projects',
    role: 'agent',
    summary: 'List projects, with their tasks and cost. From the orchestrator role up, with their summaries',
    input: Paging,
    reply: z.object({ projects: z.array(Project), nextCursor: NextCursor }),
  },
  getProject: {
    method: 'GET',
    path: '/projects/:id',
    role: 'agent',
    summary: 'One project',
    input: z.object({}),
    reply: z.object({ project: Project }),
  },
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
  getAdvice: {
    method: 'GET',
    path: '/advice',
    role: 'orchestrator',
    summary: 'Which agent types, times and orders work better, where finished tasks bear it out',
    input: z.object({ title: z.string().max(1_000).optional().describe('Only what bears on such a task') }),
    reply: z.object({ taskKind: TaskKind.nullable(), advice: z.array(Advice) }),
  },
} as const satisfies Record<string, Endpoint>;

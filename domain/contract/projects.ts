import { z } from 'zod';
import { MOST_RELATED_PROJECTS } from '../limits.js';
import { Advice } from '../orchestrator/advice.js';
import { TaskKind } from '../orchestrator/task-kind.js';
import { Project, ProjectMerge } from '../projects/project.js';
import { NewReadme, Readme } from '../projects/readme.js';
import { Name } from '../scopes.js';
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
  mergeProject: {
    method: 'POST',
    path: '/project-merges',
    role: 'reviewer',
    summary: "Move everything of one project to another, for which the first one's id stands from then on",
    input: z.object({ from: Name, into: Name }),
    reply: ProjectMerge,
  },
  findProjectsApart: {
    method: 'POST',
    path: '/projects/:id/apart',
    role: 'agent',
    summary: "Which of a checkout's other ids still hold something apart from this project",
    input: z.object({ relatedProjects: z.array(Name).max(MOST_RELATED_PROJECTS) }),
    reply: z.object({ projects: z.array(z.string()) }),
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

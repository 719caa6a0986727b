import { projectEndpoints as api } from '../../domain/contract/projects.js';
import { Name } from '../../domain/scopes.js';
import { readAdvice } from '../../services/orchestrator/advice.js';
import { listProjects, readProject } from '../../services/projects/list.js';
import { mergeProject } from '../../services/projects/merge.js';
import { getReadme, putReadme } from '../../services/projects/readme.js';
import { unmergedProjects } from '../../services/projects/related.js';
import { param, type Route, route } from '../route.js';

export const projectRoutes: Route[] = [
  route(api.listProjects, listProjects),
  route(api.getProject, async (deps, caller, _, { id }) => ({
    project: await readProject(deps, caller, param('id', Name, id)),
  })),
  route(api.mergeProject, (deps, caller, { from, into }) => mergeProject(deps, caller, from, into)),
  route(api.findProjectsApart, async (deps, caller, { relatedProjects }, { id }) => ({
    projects: await unmergedProjects(deps, caller, param('id', Name, id), relatedProjects),
  })),
  route(api.getReadme, (deps, caller, _, { id }) => getReadme(deps, caller, param('id', Name, id))),
  route(api.putReadme, (deps, caller, readme, { id }) =>
    putReadme(deps, caller, param('id', Name, id), readme),
  ),
  route(api.getAdvice, readAdvice),
];

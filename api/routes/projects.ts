import { projectEndpoints as api } from '../../domain/contract/projects.js';
import { Name } from '../../domain/scopes.js';
import { getReadme, putReadme } from '../../services/projects/readme.js';
import { param, type Route, route } from '../route.js';

export const projectRoutes: Route[] = [
  route(api.getReadme, (deps, caller, _, { id }) => getReadme(deps, caller, param('id', Name, id))),
  route(api.putReadme, (deps, caller, readme, { id }) =>
    putReadme(deps, caller, param('id', Name, id), readme),
  ),
];

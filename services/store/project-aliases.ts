// A project that was merged into another keeps its id in checkouts, spools, files and programs. All of them lead on.
import type { Queries } from '../../adapters/database/database.js';
import { projectOfScope, projectsIn, renameProjects } from '../../domain/projects/mentions.js';
import { projectScope } from '../../domain/scopes.js';

/** The project that this id stands for now. */
export async function currentProject(queries: Queries, org: string, id: string): Promise<string> {
  return (await queries.projectAlias.findUnique({ where: { org_alias: { org, alias: id } } }))?.project ?? id;
}

/** A request as if it had named each merged project by its new id. */
export async function requestAfterMerges(queries: Queries, org: string, request: unknown): Promise<unknown> {
  const named = projectsIn(request);
  if (named.length === 0) return request;
  const aliases = await queries.projectAlias.findMany({ where: { org, alias: { in: named } } });
  if (aliases.length === 0) return request;
  return renameProjects(request, (id) => aliases.find(({ alias }) => alias === id)?.project ?? id);
}

/** The same for a memory, which may also come from a file, or from a playbook that began before the merge. */
export async function placeAfterMerges<Place extends { org: string; scope: string; project?: string | null }>(
  queries: Queries,
  place: Place,
): Promise<Place> {
  const { org, scope, project } = place;
  const owner = projectOfScope(scope);
  return {
    ...place,
    ...(owner && { scope: projectScope(await currentProject(queries, org, owner)) }),
    ...(project && { project: await currentProject(queries, org, project) }),
  };
}

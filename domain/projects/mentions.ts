import { Name, projectScope } from '../scopes.js';

type Rename = (project: string) => string;

/** The project of a scope, if it is a project's. */
export const projectOfScope = (scope: string): string | undefined => /^project:(.+)/is.exec(scope)?.[1];

/**
 * A request with `rename` applied to each project that it names. The request need not be valid: what is no name is left
 * for its schema to refuse.
 */
export function renameProjects(request: unknown, rename: Rename): unknown {
  if (typeof request !== 'object' || request === null || Array.isArray(request)) return request;
  const project = (value: unknown): unknown => {
    const name = Name.safeParse(value).data;
    return name ? rename(name) : value;
  };
  const scope = (value: unknown): unknown => {
    const name = typeof value === 'string' ? Name.safeParse(projectOfScope(value)).data : undefined;
    return name ? projectScope(rename(name)) : value;
  };
  const inner = (value: unknown): unknown => renameProjects(value, rename);
  const fields = new Map(
    Object.entries({
      project,
      scope,
      scopes: scope,
      event: inner,
      earlier: inner,
      memories: inner,
      rules: inner,
      reviews: inner,
    }),
  );
  const renamed = Object.entries(request).map(([field, value]) => {
    const change = fields.get(field);
    if (!change) return [field, value];
    return [field, Array.isArray(value) ? value.map(change) : change(value)];
  });
  return Object.fromEntries(renamed);
}

export function projectsIn(request: unknown): string[] {
  const named = new Set<string>();
  renameProjects(request, (project) => {
    named.add(project);
    return project;
  });
  return [...named];
}

export const API_PREFIX = '/api/v1';

/** The address of a page of the dashboard. Brackets are escaped too, since they would end a Markdown link. */
export function dashboardPage(dashboardUrl: string, ...path: string[]): string {
  const escaped = (part: string): string =>
    encodeURIComponent(part).replaceAll('(', '%28').replaceAll(')', '%29');
  return [dashboardUrl, ...path.map(escaped)].join('/');
}

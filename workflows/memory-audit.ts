import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { paged } from './proxies.js';
import { runPlaybook } from './run-playbook.js';

/** Keeps the promise that little is kept. */
export function memoryAudit(input: PlaybookInput): Promise<Counts> {
  return runPlaybook('audit', input, [
    { doing: 'Archiving what is long unused', page: paged.archiveStale, optional: true },
    { doing: 'Bounding the size of scopes', page: paged.boundScopes, optional: true },
    { doing: 'Erasing what was forgotten', page: paged.eraseForgotten },
    { doing: 'Expiring old actions', page: paged.expireActions },
    { doing: 'Expiring old logs', page: paged.expireLogs },
  ]);
}

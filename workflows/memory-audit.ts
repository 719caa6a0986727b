import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Keeps the promise that little is kept. */
export function memoryAudit(input: PlaybookInput): Promise<Counts> {
  return runPlaybook('audit', input, [
    { doing: 'Archiving what is long unused', page: 'archiveStale', optional: true },
    { doing: 'Bounding the size of scopes', page: 'boundScopes', optional: true },
    { doing: 'Erasing what was forgotten', page: 'eraseForgotten' },
    { doing: 'Expiring old actions', page: 'expireActions' },
    { doing: 'Expiring old logs', page: 'expireLogs' },
  ]);
}

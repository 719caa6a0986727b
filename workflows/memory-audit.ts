import { patched } from '@temporalio/workflow';
import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { type Phase, runPlaybook } from './run-playbook.js';

/** Keeps the promise that little is kept. */
export function memoryAudit(input: PlaybookInput): Promise<Counts> {
  const phases: Phase[] = [
    { doing: 'Archiving what is long unused', page: 'archiveStale', optional: true },
    { doing: 'Bounding the size of scopes', page: 'boundScopes', optional: true },
    { doing: 'Erasing what was forgotten', page: 'eraseForgotten' },
    { doing: 'Expiring old actions', page: 'expireActions' },
    { doing: 'Expiring old logs', page: 'expireLogs' },
  ];
  if (patched('expire-history-and-scrub')) {
    phases.push(
      { doing: 'Expiring old deliveries, experiences and runs', page: 'expireHistory', optional: true },
      { doing: "Clearing erased text from the database's files", page: 'scrubDatabase', waitsFor: 'disk' },
    );
  }
  return runPlaybook('audit', input, phases);
}

import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Keeps the promise that little is kept. */
export function memoryAudit(input: PlaybookInput): Promise<Counts> {
  const { org } = input;
  return runPlaybook('audit', input, async (run) => {
    await run.optionalStep('Archive what is long unused', (call) => call.archiveStale(org));
    await run.optionalStep('Bound the size of scopes', (call) => call.boundScopes(org));
    await run.step('Erase what was forgotten', (call) => call.eraseForgotten(org));
    await run.step('Expire old actions', (call) => call.expireActions(org));
    await run.step('Expire old logs', (call) => call.expireLogs(org));
    await run.optionalStep('Expire old deliveries, experiences and runs', (call) => call.expireHistory(org));
    await run.slowStep("Clear erased text from the database's files", (call) => call.scrubDatabase());
  });
}

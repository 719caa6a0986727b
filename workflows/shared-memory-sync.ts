import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Brings in what the team has merged into its shared repository, and retires what it has removed. */
export function sharedMemorySync(input: PlaybookInput): Promise<Counts> {
  return runPlaybook('shared-sync', input, async (run) => {
    await run.slowStep('Pull the shared repository', (call) => call.syncShared(input.org));
  });
}

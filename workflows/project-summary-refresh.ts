import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Keeps what the orchestrator knows: a summary of each project, and whom to give which work, and when. */
export function projectSummaryRefresh(input: PlaybookInput): Promise<Counts> {
  const { org } = input;
  return runPlaybook('project-summaries', input, async (run) => {
    await run.step('Summarise the projects that changed', (call) => call.summariseProjects(org));
    await run.step('Compare agent types, times and orders', (call) => call.refreshAdvice(org));
    await run.modelStep('Ask the model to summarise any new README', (call) => call.wordSummaries(org));
  });
}

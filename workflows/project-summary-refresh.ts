import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Keeps what the orchestrator knows: a summary of each project, and whom to give which work, and when. */
export function projectSummaryRefresh(input: PlaybookInput): Promise<Counts> {
  return runPlaybook('project-summaries', input, [
    { doing: 'Summarising the projects that changed', page: 'summariseProjects' },
    { doing: 'Comparing agent types, times and orders', page: 'refreshAdvice' },
    {
      doing: 'Having the model word the summaries',
      page: 'wordSummaries',
      waitsFor: 'model',
      optional: true,
    },
  ]);
}

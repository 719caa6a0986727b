import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Turns anomalies into orchestrator memory. They are measured first, so a model can word one but never invent it. */
export function logAnalysisPlaybook(input: PlaybookInput): Promise<Counts> {
  return runPlaybook('log-analysis', input, [
    { doing: 'Comparing new lines with their baselines', page: 'analyseLogs' },
    { doing: 'Looking for stuck, repeating and oversized tasks', page: 'analyseTasks' },
    { doing: 'Retiring the findings of silent sources', page: 'retireUnseen' },
    {
      doing: 'Asking the model to explain findings',
      page: 'wordFindings',
      waitsFor: 'model',
      optional: true,
    },
  ]);
}

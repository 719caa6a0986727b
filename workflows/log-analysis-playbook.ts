import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Turns anomalies into orchestrator memory. They are measured first, so a model can word one but never invent it. */
export function logAnalysisPlaybook(input: PlaybookInput): Promise<Counts> {
  const { org } = input;
  return runPlaybook('log-analysis', input, async (run) => {
    await run.step('Compare new lines with their baselines', (call) => call.analyseLogs(org));
    await run.step('Look for stuck, repeating and oversized tasks', (call) => call.analyseTasks(org));
    await run.step('Retire the findings of silent sources', (call) => call.retireUnseen(org));
    await run.modelStep('Ask the model to explain any new finding', (call) => call.wordFindings(org));
  });
}

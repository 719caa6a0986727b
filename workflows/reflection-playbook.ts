import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { paged, withModel } from './proxies.js';
import { runPlaybook } from './run-playbook.js';

/** Turns finished tasks into lessons. A model only rewords them, so they stand whatever it does. */
export function reflectionPlaybook(input: PlaybookInput): Promise<Counts> {
  return runPlaybook('reflection', input, [
    { doing: 'Recording outcomes', page: paged.settleTasks },
    { doing: 'Reading finished tasks', page: paged.observeTasks },
    { doing: 'Reading the errors that tasks logged', page: paged.reflectOnLogs },
    { doing: 'Drawing lessons from what recurs', page: paged.consolidateLessons },
    { doing: 'Holding lessons against new tasks', page: paged.revalidateLessons, optional: true },
    { doing: 'Merging synonyms', page: paged.mergeSynonyms, optional: true },
    { doing: 'Asking the model for better wording', page: withModel.distilLessons, optional: true },
    { doing: 'Curating the hot index', page: paged.curateHotIndexes },
    { doing: 'Reading feedback for rules', page: withModel.suggestRules, optional: true },
    { doing: 'Proposing what keeps proving useful', page: paged.proposeUsefulMemories },
    { doing: 'Letting held proposals into the queue', page: paged.releaseHeldProposals },
  ]);
}

import type { Counts } from '../domain/playbooks.js';
import type { PlaybookInput } from '../domain/workflow-contract.js';
import { runPlaybook } from './run-playbook.js';

/** Turns finished tasks into lessons. Those drawn without a model are stored first, so they stand if it fails. */
export function reflectionPlaybook(input: PlaybookInput): Promise<Counts> {
  return runPlaybook('reflection', input, [
    { doing: 'Recording outcomes', page: 'settleTasks' },
    { doing: 'Reading finished tasks', page: 'observeTasks' },
    { doing: 'Reading the errors that tasks logged', page: 'reflectOnLogs' },
    { doing: 'Drawing lessons from what recurs', page: 'consolidateLessons' },
    { doing: 'Holding lessons against new tasks', page: 'revalidateLessons', optional: true },
    { doing: 'Merging synonyms', page: 'mergeSynonyms', optional: true },
    {
      doing: 'Having the model distil lessons',
      page: 'distilLessons',
      waitsFor: 'model',
      optional: true,
    },
    { doing: 'Curating the hot index', page: 'curateHotIndexes' },
    { doing: 'Reading feedback for rules', page: 'suggestRules', waitsFor: 'model', optional: true },
    { doing: 'Proposing what keeps proving useful', page: 'proposeUsefulMemories' },
    { doing: 'Letting held proposals into the queue', page: 'releaseHeldProposals' },
  ]);
}

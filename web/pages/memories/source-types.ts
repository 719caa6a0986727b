import type { SourceType } from '../../../domain/memory/memory.js';

/** Each follows the word "from". */
export const SOURCE_TYPES: Record<SourceType, string> = {
  person: 'a person',
  repository: 'the repository',
  shared: 'shared memory',
  agent: 'an agent',
  model: 'a model',
  journal: 'a journal',
  reflection: 'reflection',
  logs: 'logs',
};

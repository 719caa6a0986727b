import { Refusal } from '../../domain/errors.js';
import type { Admission, Source } from '../../domain/memory/memory.js';
import { admit, type Draft } from '../memory/gate.js';
import type { Work } from '../write.js';

export interface Lesson extends Pick<Draft, 'org' | 'scope' | 'text' | 'firstHand' | 'relatedScopes'> {
  signature: string;
  sourceType: 'reflection' | 'journal' | 'model';
  /** Oldest first. */
  taskIds: string[];
}

const REASONS = {
  reflection: 'Drawn from what recurs in tasks',
  journal: 'Drawn from a journal that led to a pass',
  model: 'Worded by the model',
};

/** Takes a playbook's lesson through the write gate. That someone forgot it is an answer, not an error. */
export async function learn(
  work: Work,
  { taskIds, ...lesson }: Lesson,
): Promise<Admission['result'] | 'forgotten'> {
  const playbook = lesson.sourceType === 'journal' ? 'task-outcome' : 'reflection';
  const actor = `playbook:${playbook}`;
  const sources = taskIds.map((id): Source => ({ type: 'task', id }));
  try {
    return (
      await admit(work, {
        ...lesson,
        kind: 'insight',
        sources,
        owner: actor,
        actor,
        reason: REASONS[lesson.sourceType],
      })
    ).result;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'FORGOTTEN') return 'forgotten';
    throw error;
  }
}

import type { Admission, Source } from '../../domain/memory/memory.js';
import { admitUnlessForgotten, type Draft, isPreference } from '../memory/gate.js';
import type { Author } from '../memory/revisions.js';
import type { Work } from '../write.js';

export interface Lesson
  extends Pick<Draft, 'org' | 'scope' | 'project' | 'text' | 'firstHand' | 'relatedScopes'> {
  signature: string;
  sourceType: 'reflection' | 'journal' | 'model';
  /** Oldest first. */
  taskIds: string[];
}

export const REFLECTION = 'playbook:reflection';
export const byReflection = (reason: string): Author => ({
  actor: REFLECTION,
  sourceType: 'reflection',
  reason,
});

const REASONS = {
  reflection: 'Drawn from what recurs in tasks',
  journal: 'Drawn from a journal that led to a pass',
  model: 'Worded by the model',
};

/** Takes a playbook's lesson through the write gate. That it was forgotten, or may not be kept, is an answer and no error. */
export async function learn(
  work: Work,
  { taskIds, ...lesson }: Lesson,
): Promise<Admission['result'] | 'refused'> {
  const actor = lesson.sourceType === 'journal' ? 'playbook:task-outcome' : REFLECTION;
  const sources = taskIds.map((id): Source => ({ type: 'task', id }));
  const draft: Draft = {
    ...lesson,
    kind: 'insight',
    sources,
    owner: actor,
    actor,
    reason: REASONS[lesson.sourceType],
  };
  const admitted = isPreference(draft) ? undefined : await admitUnlessForgotten(work, draft);
  return admitted?.result ?? 'refused';
}

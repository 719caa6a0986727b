import { type Memory, type MemoryStatus, SourceType } from './memory.js';

/** Distinct tasks that must observe a memory, or use it with success, to prove it. */
export const PROVING_TASKS = 3;

export function statusOnEvidence(memory: {
  status: MemoryStatus;
  contested: boolean;
  taskCount: number;
}): MemoryStatus {
  const proved = memory.status === 'trial' && !memory.contested && memory.taskCount >= PROVING_TASKS;
  return proved ? 'proven' : memory.status;
}

/** A person's word and a fact read from the repository need no other proof. */
export function firstStatus(sourceType: SourceType): MemoryStatus {
  return sourceType === 'person' || sourceType === 'repository' ? 'proven' : 'trial';
}

/** A playbook does not undo a model's wording, nor a model a person's. */
export function mayReword(writer: SourceType, current: SourceType): boolean {
  return SourceType.options.indexOf(writer) >= SourceType.options.indexOf(current);
}

export function howToVerify({
  citations,
  sources,
  owner,
}: Pick<Memory, 'citations' | 'sources' | 'owner'>): string {
  const cited = citations.filter(({ type }) => type !== 'task').map(({ ref }) => ref);
  if (cited.length > 0) return `Compare it with ${cited.join(', ')}.`;
  const tasks = sources.filter(({ type }) => type === 'task').map(({ id }) => id);
  if (tasks.length > 0) return `Read the actions and journal of ${tasks.slice(0, 3).join(', ')}, or try it.`;
  return `It rests on the word of ${owner}.`;
}

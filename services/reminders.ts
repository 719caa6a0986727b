import type { Ref } from '../domain/workflow-contract.js';
import type { Deps } from './deps.js';

/** Says that something waits for a person. */
export async function remind({ log }: Deps, about: 'task' | 'proposal', { org, id }: Ref): Promise<void> {
  log.warn({ org, [about]: id }, `A ${about} is waiting for a person`);
}

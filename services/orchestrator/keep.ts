import type { Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import type { Draft } from '../memory/draft.js';
import { admit } from '../memory/gate.js';
import type { Author } from '../memory/revisions.js';
import type { Work } from '../store/write.js';

const PLAYBOOK = 'project-summaries';
export const KEEPER = `playbook:${PLAYBOOK}`;

export const asPlaybook = (reason: string): Author => ({ actor: KEEPER, reason, sourceType: 'reflection' });

/** Keeps one of the orchestrator's memories up to date under its key. Gives it if that changed it. */
export async function keep(
  work: Work,
  memory: Pick<Draft, 'org' | 'kind' | 'key' | 'title' | 'text' | 'tags' | 'reason'>,
): Promise<Rows.Memory | undefined> {
  try {
    const { row, result } = await admit(work, {
      ...memory,
      ...asPlaybook(memory.reason),
      scope: 'orchestrator',
      owner: KEEPER,
      sources: [{ type: 'playbook', id: PLAYBOOK }],
      maintained: true,
    });
    return result === 'duplicate' ? undefined : row;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'FORGOTTEN') return undefined;
    throw error;
  }
}

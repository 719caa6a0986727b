import { actorOf, isPerson } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import { type Correction, type Memory, MemoryKind } from '../../domain/memory/memory.js';
import { redact } from '../../domain/text/redact.js';
import type { Deps } from '../deps.js';
import { refuseNearDuplicate } from '../rules/rules.js';
import type { Caller } from '../write.js';
import { changeMemory, requireEditor } from './change.js';
import { noteChange } from './experiences.js';
import { keptReach } from './gate.js';
import { revise } from './revisions.js';
import { forgotten, refuseIfForgotten } from './tombstones.js';
import { titleFor, wordingOf } from './wording.js';

/** Rewrites a memory under its id. Corrected words are as trusted as whoever corrected them. */
export function correctMemory(
  deps: Deps,
  caller: Caller,
  id: string,
  correction: Correction,
): Promise<Memory> {
  return changeMemory(deps, caller, id, async (work, memory) => {
    requireEditor(caller, memory);
    if (memory.status === 'forgotten') throw forgotten(id);
    if (correction.ifRevision !== undefined && correction.ifRevision !== memory.revision) {
      const message = `This memory is at revision ${memory.revision}, not ${correction.ifRevision}.`;
      throw new Refusal('STALE_REVISION', message, { revision: memory.revision });
    }

    const chosenTitle = memory.title === titleFor(memory.key, memory.text) ? undefined : memory.title;
    const { text = memory.text, title = chosenTitle, tags = memory.tags, reason = 'Corrected' } = correction;
    const wording = wordingOf(MemoryKind.parse(memory.kind), { text, title, tags, key: memory.key });
    const reworded = wording.text !== memory.text;
    if (reworded) await refuseIfForgotten(work.tx, { org: memory.org, scopes: [memory.scope], ...wording });
    if (reworded && memory.step)
      await refuseNearDuplicate(work.tx, memory.org, memory.step, wording.text, id);

    const standing = isPerson(caller)
      ? { sourceType: 'person', status: 'proven' }
      : { sourceType: 'agent', status: 'trial' };
    const change = { ...wording, ...keptReach(correction), ...(reworded && standing) };
    const row = await revise(work, memory, change, { actor: actorOf(caller), reason: redact(reason) });
    await noteChange(work, caller, 'correct', row);
    return row;
  });
}

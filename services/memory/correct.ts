import type { Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { type Correction, type Memory, MemoryKind } from '../../domain/memory/memory.js';
import { firstStatus } from '../../domain/memory/standing.js';
import type { Deps } from '../deps.js';
import { refuseNearDuplicate } from '../rules/rules.js';
import type { Caller, Work } from '../write.js';
import { authorOf, changeMemory, holdMemory, requireEditor } from './change.js';
import { noteChange } from './experiences.js';
import { keptReach } from './gate.js';
import { type Author, revise } from './revisions.js';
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
    return correct(work, memory, correction, authorOf(caller, correction.reason ?? 'Corrected'));
  });
}

export async function correct(
  work: Work,
  stale: Rows.Memory,
  correction: Correction,
  by: Author,
): Promise<Rows.Memory> {
  const memory = await holdMemory(work, stale, by);
  const { id } = memory;
  if (memory.status === 'forgotten') throw forgotten(id);
  if (correction.ifRevision !== undefined && correction.ifRevision !== memory.revision) {
    const message = `This memory is at revision ${memory.revision}, not ${correction.ifRevision}.`;
    throw new Refusal('STALE_REVISION', message, { revision: memory.revision });
  }

  const chosenTitle = memory.title === titleFor(memory.key, memory.text) ? undefined : memory.title;
  const { text = memory.text, title = chosenTitle, tags = memory.tags } = correction;
  const wording = wordingOf(MemoryKind.parse(memory.kind), { text, title, tags, key: memory.key });
  const reworded = wording.text !== memory.text;
  if (reworded) await refuseIfForgotten(work.tx, { org: memory.org, scopes: [memory.scope], ...wording });
  if (reworded && memory.step) await refuseNearDuplicate(work.tx, memory.org, memory.step, wording.text, id);

  const standing = { sourceType: by.sourceType, status: firstStatus(by.sourceType) };
  const row = await revise(
    work,
    memory,
    { ...wording, ...keptReach(correction), ...(reworded && standing) },
    by,
  );
  await noteChange(work, by.actor, 'correct', row);
  return row;
}

import type { Rows } from '../../adapters/database/database.js';
import { requireRole, requireScope } from '../../domain/access.js';
import { Refusal } from '../../domain/errors.js';
import type { Correction, Memory } from '../../domain/memory/memory.js';
import { firstStatus } from '../../domain/memory/standing.js';
import type { StoreWith } from '../store/deps.js';
import type { Caller, Work } from '../store/write.js';
import { authorOf, changeMemory, lockMemory, refuseClashingRule, requireEditor } from './change.js';
import { requireProvider } from './gate.js';
import { reconcile } from './merge.js';
import { findMemory, isLive } from './read.js';
import { rescope } from './rescope.js';
import { type Author, isUnchanged, noteChange, revise } from './revisions.js';
import { suspectsOf } from './rule-clashes.js';
import type { Suspect } from './suspects.js';
import { forgotten, refuseIfForgotten } from './tombstones.js';
import { keptReach, titleFor, wordingOf } from './wording.js';

export async function correctMemory(
  deps: StoreWith<'model'>,
  caller: Caller,
  id: string,
  { scope, ...correction }: Correction,
): Promise<Memory> {
  const { text } = correction;
  const stale = await findMemory(deps.db.queries, caller, id);
  requireEditor(caller, stale);
  const { step } = stale;
  const suspects =
    step && text && text !== stale.text ? await suspectsOf(deps, { ...stale, step, text }) : [];
  return changeMemory(deps, caller, id, async (work, memory) => {
    requireEditor(caller, memory);
    const row = await correct(
      work,
      memory,
      { ...correction, suspects },
      authorOf(caller, correction.reason ?? 'Corrected'),
    );
    if (!scope || scope === row.scope) return row;
    requireRole(caller, 'reviewer', 'Moving a memory');
    requireScope(caller, scope);
    return rescope(work, row, scope, authorOf(caller, correction.reason ?? `Moved from ${row.scope}`));
  });
}

/** Rewrites a memory under its id, through the gate's checks. Corrected words are as trusted as whoever corrected them. */
export async function correct(
  work: Work,
  stale: Rows.Memory,
  correction: Omit<Correction, 'scope'> & { suspects?: Suspect[] },
  by: Author,
): Promise<Rows.Memory> {
  const memory = await lockMemory(work, stale, by);
  if (memory.status === 'forgotten') throw forgotten(memory.id);
  requireProvider(work, memory);
  if (correction.ifRevision !== undefined && correction.ifRevision !== memory.revision) {
    const message = `This memory is at revision ${memory.revision}, not ${correction.ifRevision}.`;
    throw new Refusal('STALE_REVISION', message, { revision: memory.revision });
  }

  const chosenTitle = memory.title === titleFor(memory.key, memory.text) ? undefined : memory.title;
  const { text = memory.text, title = chosenTitle, tags = memory.tags } = correction;
  const wording = wordingOf(memory.kind, { text, title, tags, key: memory.key });
  const reworded = wording.text !== memory.text;
  if (reworded) {
    await refuseIfForgotten(work, { ...memory, ...wording, signature: null, scopes: [memory.scope] });
    await refuseClashingRule(work, memory, wording.text, correction.suspects);
  }

  const { sourceType } = by;
  const standing = {
    sourceType,
    status: firstStatus(sourceType),
    judgedAt: work.now,
    judgedBy: null,
    mergedInto: null,
  };
  const limited = correction.paths !== undefined && correction.paths.join() !== memory.paths.join();
  const change = {
    ...wording,
    ...keptReach(correction),
    ...(reworded && standing),
    ...(limited && { narrowed: false }),
  };
  if (isUnchanged(memory, change)) return memory;
  const row = await revise(work, memory, change, by);
  await noteChange(work, by.actor, 'correct', row);
  const claims = ({ text, paths, operations, stages }: Rows.Memory): string =>
    JSON.stringify([text, paths, operations, stages]);
  return isLive(row) && claims(row) !== claims(memory) ? reconcile(work, row, by) : row;
}

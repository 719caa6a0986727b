import type { Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { Correction } from '../../domain/memory/memory.js';
import { parseInput } from '../../domain/parse.js';
import { comparable, editedText, listEdits, statusAsked } from '../../domain/vault/edits.js';
import { type Place, placeOf, subfolderFor } from '../../domain/vault/layout.js';
import type { Note } from '../../domain/vault/note.js';
import { lockMemory } from '../memory/change.js';
import { correct } from '../memory/correct.js';
import { rescope } from '../memory/rescope.js';
import { revise } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import { titleFor, wordingOf } from '../memory/wording.js';
import type { Work } from '../store/write.js';
import { Baseline, fingerprint, inVault } from './vault.js';

/** An agent with a shell can write a file in passing, so no file makes, changes or retires a rule. */
export function refuseRule(): never {
  throw new Refusal(
    'FORBIDDEN',
    "Rules are not changed in the vault: a reviewer does that with `lessonloop rules`. Delete a rule's note to have it written again.",
  );
}

/**
 * Applies what a person changed since the file last agreed with its memory, and nothing else.
 * Gives the revision that their text displaced, if it was one that they had not seen.
 */
export async function applyEdits(
  work: Work,
  stale: Rows.Memory,
  known: Rows.VaultFile | null,
  note: Note,
  place: Place,
): Promise<number | undefined> {
  const by = inVault('Edited in the vault');
  let memory = await lockMemory(work, stale, by);
  const baseline = known ? Baseline.parse(known.baseline) : undefined;
  const text = await applyTextEdit(work, memory, baseline, note);
  if (text === 'old copy') return undefined;

  const reworded = text !== 'unedited';
  const [before, after] = [baseline ?? note.properties, note.properties];
  const retitled = after.title !== before.title && after.title !== memory.title && memory.kind !== 'rule';
  const correction = {
    ...listEdits(before, after, memory),
    ...(reworded && { text: editedText(memory.text, note.text) }),
    ...(retitled && { title: after.title ?? titleFor(memory.key, note.text) }),
    ...(after.domain !== before.domain && after.domain && { domain: after.domain }),
  };
  const corrected = Object.keys(correction).length > 0;
  const status = statusAsked(before, after, reworded);
  const from = (known && placeOf(known.path)) ?? place;
  const moved = from.scope !== place.scope;
  const reshelved = from.holds !== place.holds && place.holds !== subfolderFor(memory.kind);
  if (memory.kind === 'rule' && (corrected || status || moved || reshelved)) refuseRule();

  const displaced = text === 'conflict' ? memory.revision : undefined;
  if (reshelved) memory = await changeKindByFolder(work, memory, note, place);
  if (corrected) memory = await correct(work, memory, parseInput(Correction, correction), by);
  if (moved) memory = await rescope(work, memory, place.scope, inVault('Moved in the vault'));
  if (status && !(status === 'proven' && memory.status === 'enforced'))
    await setStatus(work, memory, status, inVault('Marked in the vault'));
  return displaced;
}

async function applyTextEdit(
  { tx }: Work,
  memory: Rows.Memory,
  baseline: Baseline | undefined,
  { text, properties: { textRevision } }: Note,
): Promise<'unedited' | 'old copy' | 'edited' | 'conflict'> {
  const [theirs, ours] = [comparable(text), comparable(memory.text)];
  const current = baseline && (textRevision === undefined || textRevision === baseline.textRevision);
  if (current) {
    if (theirs === ours || fingerprint(theirs) === baseline.textHash) return 'unedited';
    return fingerprint(ours) === baseline.textHash ? 'edited' : 'conflict';
  }
  // It began from other text than we last wrote: a backup, an editor that did not reload, another worker's folder.
  if (theirs === ours) return 'unedited';
  const revisions = await tx.revision.findMany({ where: { memoryId: memory.id } });
  if (revisions.some((revision) => comparable(revision.text) === theirs)) return 'old copy';
  const origin = revisions.find(({ number }) => number === textRevision);
  return origin?.text === memory.text ? 'edited' : 'conflict';
}

/** A move between memory/ and procedures/ changes the kind. */
function changeKindByFolder(
  work: Work,
  memory: Rows.Memory,
  { text }: Note,
  { holds }: Place,
): Promise<Rows.Memory> {
  const kind = holds === 'procedures' ? 'procedure' : memory.key ? 'fact' : 'insight';
  wordingOf(kind, { text }); // Refuses a procedure that is too long for its new kind.
  return revise(work, memory, { kind }, inVault('Moved in the vault'));
}

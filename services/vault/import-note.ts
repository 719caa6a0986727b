import type { Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { NewMemory } from '../../domain/memory/memory.js';
import { parseInput } from '../../domain/parse.js';
import { isPersonal } from '../../domain/scopes.js';
import { comparable, statusAsked } from '../../domain/vault/edits.js';
import { type Place, placeOf } from '../../domain/vault/layout.js';
import { type Note, readNote } from '../../domain/vault/note.js';
import { admit } from '../memory/gate.js';
import { noteChange } from '../memory/revisions.js';
import { setStatus } from '../memory/status.js';
import { refuseIfForgotten } from '../memory/tombstones.js';
import type { Work } from '../store/write.js';
import { applyEdits, refuseRule } from './apply-edits.js';
import { hasOtherFile, refuseCopy, type SavedFile, type Taken } from './saved-file.js';
import { type Baseline, fingerprint, inVault, type Vault } from './vault.js';

export function noteBaseline({ text, properties }: Note): Baseline {
  return { ...properties, textHash: fingerprint(comparable(text)) };
}

/** Finds the memory that a note is, or makes it. Undefined for a file that is none. */
export async function importNote(work: Work, vault: Vault, file: SavedFile): Promise<Taken | undefined> {
  const { org } = vault;
  const note = readNote(file.path, file.text);
  const { memory, known } = await identify(work, vault, file, note);
  if (memory?.status === 'forgotten') {
    // A note that was never gone is about to be removed. Any other has been brought back.
    if (known?.path !== file.path) await refuseForgottenNote(work, vault, file, note, memory);
    return undefined;
  }
  // Editors create a note before it is written, and a template gives it properties and comments first.
  if (!memory && !note.text) return undefined;

  const place = placeOf(file.path);
  if (!place?.holds)
    throw new Refusal('INVALID', "It is not in a scope's memory/ or procedures/ folder, so it is not read.");
  if (memory && !note.text && comparable(memory.text) !== '')
    throw new Refusal('INVALID', 'It has no text. To forget its memory, delete it.');

  const taken = { scope: place.scope, baseline: noteBaseline(note) };
  if (memory)
    return { ...taken, subject: memory.id, displaced: await applyEdits(work, memory, known, note, place) };

  const { id: subject } = await remember(work, org, note, place);
  const twin = await work.tx.vaultFile.findUnique({ where: { org_subject: { org, subject } } });
  if (twin && hasOtherFile(vault, twin, file)) refuseCopy(twin);
  return { ...taken, subject };
}

/** A note is known by its id, or else by its path. A copy of a note that still stands is a new one. */
async function identify(
  { tx }: Work,
  vault: Vault,
  file: SavedFile,
  { id }: Note,
): Promise<{ memory: Rows.Memory | null; known: Rows.VaultFile | null }> {
  const { org } = vault;
  if (id) {
    const memory = await tx.memory.findFirst({ where: { org, id } });
    const known = await tx.vaultFile.findUnique({ where: { org_subject: { org, subject: id } } });
    if (memory && !hasOtherFile(vault, known, file)) return { memory, known };
  }
  const known = await tx.vaultFile.findFirst({ where: { org, path: file.path }, orderBy: { state: 'desc' } });
  return { known, memory: known && (await tx.memory.findFirst({ where: { org, id: known.subject } })) };
}

/** Forgotten stays forgotten. Once its text is erased, a file that brings that text back is erased too. */
async function refuseForgottenNote(
  work: Work,
  { org, folder }: Vault,
  { path }: SavedFile,
  { text, key }: Note,
  { id, scope, erasedAt }: Rows.Memory,
): Promise<void> {
  if (!erasedAt)
    throw new Refusal(
      'FORGOTTEN',
      `This note was forgotten. \`lessonloop memory restore ${id}\` brings it back.`,
    );
  try {
    await refuseIfForgotten(work, { org, scopes: [scope], text: comparable(text), key: key ?? null });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return folder.remove(path);
  }
  throw new Refusal('FORGOTTEN', 'It has the id of an erased memory. Remove that line to make it a new one.');
}

async function remember(work: Work, org: string, note: Note, { scope, holds }: Place): Promise<Rows.Memory> {
  const { text, key, properties } = note;
  if (note.kind === 'rule') refuseRule();
  const named = note.kind === 'procedure' ? undefined : note.kind;
  const kind = holds === 'procedures' ? 'procedure' : (named ?? (key ? 'fact' : 'insight'));
  if (kind === 'preference' && !isPersonal(scope))
    throw new Refusal('INVALID', "A preference belongs in a user's folder.");

  const project = kind === 'preference' ? note.project : undefined;
  const owner = isPersonal(scope) ? scope.slice(scope.indexOf(':') + 1) : 'vault';
  const by = inVault('Written in the vault');
  const status = statusAsked({}, properties, true);
  const { row, result } = await admit(work, {
    ...parseInput(NewMemory, { ...properties, text, key, scope, project }),
    ...by,
    ...{ org, kind, owner },
    sources: [{ type: 'user', id: owner }],
  });
  if (result !== 'duplicate') await noteChange(work, by.actor, 'remember', row);
  return status ? setStatus(work, row, status, by) : row;
}

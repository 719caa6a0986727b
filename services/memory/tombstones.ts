import { sha256 } from '../../adapters/crypto.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import { dictionary, sensesOf } from '../../adapters/dictionary.js';
import { Refusal } from '../../domain/errors.js';
import { exactForm } from '../../domain/memory/tombstone/reader-1/index.js';
import { LIVE_VERSION, liveReader, releasedReaders } from '../../domain/memory/tombstone/versions.js';
import { unique } from '../../domain/tally.js';
import type { Work } from '../write.js';

const LIVE = liveReader(dictionary);
const RELEASED = releasedReaders(sensesOf);

const hashWord = (word: string): string => sha256(word).slice(0, 12);

/** Remembers that a memory was forgotten, in every wording that it has had, with none of its words. */
export async function layTombstone(
  { tx, now }: Work,
  { id, org, scope, project, key, signature }: Rows.Memory,
): Promise<void> {
  const wordings = unique((await tx.revision.findMany({ where: { memoryId: id } })).map(({ text }) => text));
  const traces = wordings.map((text) => LIVE.trace(text, hashWord));
  const sources = await tx.source.findMany({ where: { memoryId: id, type: 'task' } });
  await tx.tombstone.create({
    data: {
      memoryId: id,
      org,
      scope,
      project,
      key: key && sha256(key),
      textHashes: wordings.map((text) => sha256(exactForm(text))),
      lookup: unique(traces.flatMap(({ lookup }) => lookup)),
      readings: traces.map(({ reading }) => reading),
      reader: LIVE_VERSION,
      signature: signature && sha256(signature),
      sourceIds: sources.map(({ ref }) => ref),
      createdAt: now,
    },
  });
}

interface Suspect {
  org: string;
  scopes: string[];
  text: string;
  key: string | null;
  project?: string | null;
  signature?: string | null;
  aliases?: string[];
  maintained?: boolean;
}

/** Refuses whatever the gate would have called a duplicate of something forgotten. */
export async function refuseIfForgotten(queries: Queries, suspect: Suspect): Promise<void> {
  const barring = await tombstoneOf(queries, suspect);
  if (barring) throw forgotten(barring.memoryId);
}

export const isForgotten = async (queries: Queries, suspect: Suspect): Promise<boolean> =>
  (await tombstoneOf(queries, suspect)) !== undefined;

async function tombstoneOf(queries: Queries, suspect: Suspect): Promise<Rows.Tombstone | undefined> {
  const { org, scopes, text, project, maintained } = suspect;
  const key = suspect.key ? sha256(suspect.key) : undefined;
  const signatures = [suspect.signature, ...(suspect.aliases ?? [])].flatMap((name) =>
    name ? [sha256(name)] : [],
  );
  const textHash = sha256(exactForm(text));
  const traces = new Map(
    [...RELEASED, [LIVE_VERSION, LIVE] as const].map(([version, reader]) => [
      version,
      reader.trace(text, hashWord),
    ]),
  );
  const tombstones = await queries.tombstone.findMany({
    where: {
      org,
      scope: { in: scopes },
      OR: [
        { textHashes: { has: textHash } },
        ...[...traces].map(([reader, { lookup }]) => ({ reader, lookup: { hasSome: lookup } })),
        ...(signatures.length > 0 ? [{ signature: { in: signatures } }] : []),
        ...(key && maintained ? [{ key }] : []),
      ],
    },
  });
  const bars = (tombstone: Rows.Tombstone): boolean => {
    if (project && tombstone.project && project !== tombstone.project) return false;
    if (signatures.includes(tombstone.signature ?? '') || (maintained && tombstone.key === key)) return true;
    // The same value under another key is another fact.
    if (key && tombstone.key && key !== tombstone.key) return false;
    if (tombstone.textHashes.includes(textHash)) return true;
    return traces.get(tombstone.reader)?.isAmong(tombstone.readings) ?? false;
  };
  return tombstones.find(bars);
}

export function forgotten(memoryId: string): Refusal {
  return new Refusal('FORGOTTEN', `This was forgotten as ${memoryId}. Only a reviewer can restore it.`, {
    memoryId,
  });
}

import { sha256 } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import { sensesOf } from '../../adapters/senses.js';
import { Refusal } from '../../domain/errors.js';
import { exactForm } from '../../domain/memory/tombstone/reader-1/index.js';
import { LIVE_VERSION, liveReader, releasedReaders } from '../../domain/memory/tombstone/versions.js';
import { unique } from '../../domain/tally.js';
import type { Work } from '../store/write.js';
import { keyedHash, keyHashes, openReadings } from './tombstone-key.js';

const READERS = new Map([...releasedReaders(sensesOf), [LIVE_VERSION, liveReader]]);

export type Keyholder = Pick<Work, 'tx' | 'tombstoneKey'>;

/** 0.1.0 kept 48 bits of each hash, which is short for a lookup key now that it also encrypts. */
const hashFor =
  (version: number) =>
  (words: string): string =>
    sha256(words).slice(0, version === 1 ? 12 : 32);

/** A fact's key or a failure's signature, as a tombstone holds it. */
export const hashName = (tombstoneKey: string, name: string): string => keyedHash(tombstoneKey, sha256(name));

/** Remembers that a memory was forgotten, in every wording that it has had, with none of its words. */
export async function layTombstone(
  { tx, now, tombstoneKey }: Work,
  { id, org, scope, project, key, signature }: Rows.Memory,
): Promise<void> {
  const wordings = unique((await tx.revision.findMany({ where: { memoryId: id } })).map(({ text }) => text));
  const traces = wordings.map((text) => liveReader.trace(text, hashFor(LIVE_VERSION)));
  const sources = await tx.source.findMany({ where: { memoryId: id, type: 'task' } });
  const hashes = keyHashes(tombstoneKey, {
    key: key && sha256(key),
    signature: signature && sha256(signature),
    textHashes: wordings.map((text) => sha256(exactForm(text))),
    lookup: unique(traces.flatMap(({ lookup }) => lookup)),
    readings: traces.map(({ reading }) => reading),
  });
  const sourceIds = sources.map(({ ref }) => ref);
  await tx.tombstone.create({
    data: { memoryId: id, org, scope, project, ...hashes, reader: LIVE_VERSION, sourceIds, createdAt: now },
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
export async function refuseIfForgotten(work: Keyholder, suspect: Suspect): Promise<void> {
  const barring = await tombstoneOf(work, suspect);
  if (barring) throw forgotten(barring.memoryId);
}

export const isForgotten = async (work: Keyholder, suspect: Suspect): Promise<boolean> =>
  (await tombstoneOf(work, suspect)) !== undefined;

async function tombstoneOf(
  { tx, tombstoneKey }: Keyholder,
  suspect: Suspect,
): Promise<Rows.Tombstone | undefined> {
  const { org, scopes, text, project, maintained } = suspect;
  const where = { org, scope: { in: scopes } };
  // Reading is the costly part, and most scopes have no tombstone, or none of an earlier reader.
  const versions = (await tx.tombstone.groupBy({ by: ['reader'], where })).map(({ reader }) => reader);
  if (versions.length === 0) return undefined;
  const traces = new Map(
    [...READERS]
      .filter(([version]) => versions.includes(version))
      .map(([version, reader]) => [version, reader.trace(text, hashFor(version))]),
  );
  const key = suspect.key ? hashName(tombstoneKey, suspect.key) : undefined;
  const signatures = [suspect.signature, ...(suspect.aliases ?? [])].flatMap((name) =>
    name ? [hashName(tombstoneKey, name)] : [],
  );
  const textHash = keyedHash(tombstoneKey, sha256(exactForm(text)));
  const lookup = [...traces.values()].flatMap((trace) =>
    trace.lookup.map((hash) => keyedHash(tombstoneKey, hash)),
  );
  const tombstones = await tx.tombstone.findMany({
    where: {
      ...where,
      OR: [
        { textHashes: { has: textHash } },
        { lookup: { hasSome: lookup } },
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
    const trace = traces.get(tombstone.reader);
    return trace?.isAmong(openReadings(tombstoneKey, tombstone, trace.lookup)) ?? false;
  };
  return tombstones.find(bars);
}

export function forgotten(memoryId: string): Refusal {
  return new Refusal('FORGOTTEN', `This was forgotten as ${memoryId}. Only a reviewer can restore it.`, {
    memoryId,
  });
}

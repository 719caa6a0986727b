import { sha256 } from '../../adapters/crypto.js';
import type { Queries, Rows } from '../../adapters/database/database.js';
import { Refusal } from '../../domain/errors.js';
import { unique } from '../../domain/tally.js';
import { terms } from '../../domain/text/terms.js';
import type { Work } from '../write.js';
import { hashText } from './wording.js';

/** A hash for each term, so that wordings can be compared with one whose text is gone. */
function hashTerms(text: string, key: string | null): string {
  return terms(`${key ?? ''} ${text}`)
    .map((term) => sha256(term).slice(0, 8))
    .join(' ');
}

/** Remembers that a memory was forgotten, in every wording that it has had. */
export async function layTombstone(
  { tx, now }: Work,
  { id, org, scope, key, signature }: Rows.Memory,
): Promise<void> {
  const wordings = unique((await tx.revision.findMany({ where: { memoryId: id } })).map(({ text }) => text));
  const sources = await tx.source.findMany({ where: { memoryId: id, type: 'task' } });
  await tx.tombstone.create({
    data: {
      memoryId: id,
      org,
      scope,
      textHashes: wordings.map((text) => hashText(text, key)),
      termHashes: wordings.map((text) => hashTerms(text, key)).filter((hashes) => hashes !== ''),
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
  signature?: string;
}

export async function refuseIfForgotten(
  queries: Queries,
  { org, scopes, text, key, signature }: Suspect,
): Promise<void> {
  const tombstone = await queries.tombstone.findFirst({
    select: { memoryId: true },
    where: {
      org,
      scope: { in: scopes },
      OR: [
        { textHashes: { has: hashText(text, key) } },
        { termHashes: { has: hashTerms(text, key) } },
        ...(signature ? [{ signature: sha256(signature) }] : []),
      ],
    },
  });
  if (tombstone) throw forgotten(tombstone.memoryId);
}

export function forgotten(memoryId: string): Refusal {
  return new Refusal('FORGOTTEN', `This was forgotten as ${memoryId}. Only a reviewer can restore it.`, {
    memoryId,
  });
}

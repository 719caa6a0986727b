// How a tombstone matches a statement without giving its words away.
//
// A reading holds a hash of each word, which a dictionary reverses one word at a time. So it is stored encrypted, under
// each of its lookup keys: a hash of all its words (for 0.1.0, or of all but one). Whoever says the same has one, and anyone
// else must guess the words together. Every hash is also keyed, so that with the key sealed no guess can be checked.
import { z } from 'zod';
import { hmac, randomText, seal, unseal } from '../../adapters/crypto.js';
import type { Database, Rows } from '../../adapters/database/database.js';
import { requestScrub } from './scrub.js';

const KEY_CHARACTERS = 52;
const PAGE = 200;

/** What a tombstone knows of a memory, as unkeyed hashes. 0.1.0 stored it so. */
export type Hashes = Pick<Rows.Tombstone, 'textHashes' | 'lookup' | 'key' | 'signature'> & {
  readings: unknown;
};

const SealedReadings = z.object({ body: z.string(), locks: z.array(z.string()) });
type Keyed = Hashes & { readings: z.infer<typeof SealedReadings>; keyed: true };

export const keyedHash = (key: string, hash: string): string => hmac(key, hash).slice(0, 32);

const lockOf = (key: string, lookup: string): string => hmac(key, `lock:${lookup}`);
const sealText = (text: string, secret: string): string => Buffer.from(seal(text, secret)).toString('base64');
const unsealText = (text: string, secret: string): string => unseal(Buffer.from(text, 'base64'), secret);

export function keyHashes(key: string, hashes: Hashes): Keyed {
  const own = randomText(KEY_CHARACTERS);
  return {
    keyed: true,
    textHashes: hashes.textHashes.map((hash) => keyedHash(key, hash)),
    lookup: hashes.lookup.map((hash) => keyedHash(key, hash)),
    key: hashes.key && keyedHash(key, hashes.key),
    signature: hashes.signature && keyedHash(key, hashes.signature),
    readings: {
      body: sealText(JSON.stringify(hashes.readings), own),
      locks: hashes.lookup.map((hash) => sealText(own, lockOf(key, hash))),
    },
  };
}

/** A tombstone's readings, if it shares one of a statement's unkeyed `lookup` keys. */
export function openReadings(key: string, tombstone: Rows.Tombstone, lookup: string[]): unknown {
  const { body, locks } = SealedReadings.parse(tombstone.readings);
  for (const hash of lookup) {
    const lock = locks[tombstone.lookup.indexOf(keyedHash(key, hash))];
    if (lock) return JSON.parse(unsealText(body, unsealText(lock, lockOf(key, hash))));
  }
  return [];
}

/**
 * The installation's key, made on first use. It lives in the database, so that every process and every restored backup
 * has it. The operator's `secret` seals it there. Tombstones from before there was a key are keyed before it is returned.
 */
export async function openTombstoneKey(db: Database, secret = ''): Promise<string> {
  const { installation } = db.queries;
  const fresh = seal(randomText(KEY_CHARACTERS), secret);
  await installation.updateMany({ where: { tombstoneKey: null }, data: { tombstoneKey: fresh } });
  const sealed = (await installation.findFirstOrThrow()).tombstoneKey ?? fresh;
  const open = keyIn(sealed, '');
  const key = open ?? keyIn(sealed, secret);
  if (!key) {
    throw new Error(
      `LESSONLOOP_TOMBSTONE_SECRET ${secret ? 'is not the one' : 'is not set, and must be the one'} that this database was given. ` +
        'If it is lost, run `lessonloop migrate --new-tombstone-key`. What was forgotten can then be written again.',
    );
  }
  if (open && secret) {
    await installation.updateMany({ data: { tombstoneKey: seal(key, secret) } });
    await requestScrub(db.queries);
  }
  while (await keyOldTombstones(db, key));
  while (await keyOldErasedTasks(db, key));
  return key;
}

function keyIn(sealed: Uint8Array, secret: string): string | undefined {
  try {
    return unseal(sealed, secret);
  } catch {
    return undefined;
  }
}

/** Keys a page of them. True if there may be more. Processes that start together key none twice. */
function keyOldTombstones(db: Database, key: string): Promise<boolean> {
  return db.transaction(async (tx) => {
    const page = await tx.tombstone.findMany({
      where: { keyed: false },
      orderBy: { memoryId: 'asc' },
      take: PAGE,
    });
    for (const old of page)
      await tx.tombstone.updateMany({
        where: { memoryId: old.memoryId, keyed: false },
        data: keyHashes(key, old),
      });
    if (page.length > 0) await requestScrub(tx);
    return page.length === PAGE;
  });
}

/** The same for the ids of erased tasks. 0.1.0 kept a whole SHA-256 of each, which is longer than a keyed hash. */
function keyOldErasedTasks(db: Database, key: string): Promise<boolean> {
  return db.transaction(async (tx) => {
    const page = await tx.$queryRaw<Rows.ErasedTask[]>`
      SELECT org, "idHash" FROM "ErasedTask" WHERE length("idHash") = 64 ORDER BY org, "idHash" LIMIT ${PAGE}`;
    for (const old of page)
      await tx.erasedTask.updateMany({ where: old, data: { idHash: keyedHash(key, old.idHash) } });
    if (page.length > 0) await requestScrub(tx);
    return page.length === PAGE;
  });
}

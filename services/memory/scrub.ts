// Postgres keeps a deleted row's bytes in its files and its write-ahead log until something overwrites them.
import type { Queries } from '../../adapters/database/database.js';
import type { Page } from '../../domain/playbooks.js';
import type { Deps } from '../store/deps.js';

/** Asks the next audit to rewrite the database's files. Call it in the transaction that erases. */
export async function requestScrub(queries: Queries): Promise<void> {
  await queries.scrub.createMany({ data: {} });
}

/** A request is cleared only after a whole scrub that began after it, so one that is cut off is done again. */
export async function scrubDatabase({ db }: Pick<Deps, 'db'>): Promise<Page> {
  const requests = await db.queries.scrub.findFirst({ orderBy: { id: 'desc' } });
  if (!requests) return { more: false, counts: {} };
  const tablesRewritten = await db.scrub();
  await db.queries.scrub.deleteMany({ where: { id: { lte: requests.id } } });
  return { more: false, counts: { tablesRewritten } };
}

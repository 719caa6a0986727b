import type { Database, Queries } from '../../adapters/database/database.js';
import { LIVE_VERSION } from '../../domain/memory/tombstone/versions.js';
import { topicsOf } from '../../domain/rules/paraphrase.js';
import { lookupFor } from './wording.js';

const PAGE = 500;

/** Reads the page after the row `after`, and gives its last id. A row that is reworded meanwhile is left as it is. */
type Reread = (queries: Queries, after: string) => Promise<string | undefined>;

const pageAfter = (id: string) =>
  ({ where: { id: { gt: id } }, orderBy: { id: 'asc' }, take: PAGE }) as const;

const memories: Reread = async (queries, after) => {
  const select = { id: true, text: true, lookup: true };
  const page = await queries.memory.findMany({ ...pageAfter(after), select });
  const read = page
    .filter(({ lookup }) => lookup.length > 0)
    .map(({ id, text }) => ({ id, text, lookup: lookupFor(text) }));
  await queries.$executeRaw`
    UPDATE "Memory" m SET lookup = r.lookup
    FROM jsonb_to_recordset(${JSON.stringify(read)}::jsonb) AS r(id text, text text, lookup text[])
    WHERE m.id = r.id AND m.text = r.text AND m.lookup <> r.lookup`;
  return page.at(-1)?.id;
};

const proposals: Reread = async (queries, after) => {
  const page = await queries.proposal.findMany({ ...pageAfter(after), select: { id: true, text: true } });
  for (const where of page)
    await queries.proposal.updateMany({ where, data: { terms: topicsOf(where.text) } });
  return page.at(-1)?.id;
};

/** After an upgrade that changes the reader, derives again the keys by which duplicates are found. It may be cut short. */
export async function rereadStatements({ queries }: Database): Promise<void> {
  const outdated = { where: { reader: { not: LIVE_VERSION } } };
  if ((await queries.installation.count(outdated)) === 0) return;
  for (const reread of [memories, proposals]) {
    for (let after: string | undefined = ''; after !== undefined; ) after = await reread(queries, after);
  }
  await queries.installation.updateMany({ data: { reader: LIVE_VERSION } });
}

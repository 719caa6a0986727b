import { Prisma } from '../../adapters/database/database.js';
import { type Embedder, EmbedderFailure } from '../../adapters/embedder/embedder.js';
import { statementOf } from '../../domain/context/quote.js';
import { vectorText } from '../../domain/search/vectors.js';
import { batches, tally } from '../../domain/tally.js';
import { head } from '../../domain/text/clip.js';
import { later, MINUTE } from '../../domain/time.js';
import type { Deps, Store } from './deps.js';
import { guardItems, notSkipped } from './set-aside.js';

const { sql } = Prisma;

const PAGE = 32;
/** After this, a claim passes to others: its process has died. */
const CLAIM_FOR = 2 * MINUTE;
/** A text that is refused is most often too long for the model. Its start serves, down to this much. */
const LEAST_CHARACTERS = 200;

interface Claimed {
  id: string;
  org: string;
  digest: string;
  key: string | null;
  title: string;
  text: string;
}

/** Gives vectors to memories that were just committed. If that fails, `embedBacklog` does it later. */
export async function embedWritten(deps: Store, ids: string[]): Promise<void> {
  const { embedder, log } = deps;
  if (!embedder || ids.length === 0) return;
  try {
    await embedder.space();
    const written = sql`"memoryId" = ANY(${ids}::text[]) AND space = ''`;
    await embedClaimed(deps, embedder, await claim(deps, written));
  } catch (err) {
    if (!(err instanceof EmbedderFailure)) log.error({ err }, 'Vectors could not be stored');
  }
}

/** Embeds a page of the memories that have no vector, or another model's. True if there may be more. */
export async function embedBacklog(
  deps: Pick<Deps, 'db' | 'log' | 'now'>,
  embedder: Embedder,
): Promise<boolean> {
  const { id } = await embedder.space();
  const free = sql`("claimedUntil" IS NULL OR "claimedUntil" < ${deps.now()})`;
  const claimed = await claim(
    deps,
    sql`"memoryId" IN (
      SELECT "memoryId" FROM "Embedding" WHERE (space < ${id} OR space > ${id}) AND ${free}
        AND ${notSkipped(deps, 'embedding', sql`org, "memoryId"`)}
      LIMIT ${PAGE} FOR UPDATE SKIP LOCKED
    )`,
  );
  await embedClaimed(deps, embedder, claimed);
  return claimed.length > 0;
}

function claim({ db, now }: Pick<Deps, 'db' | 'now'>, which: Prisma.Sql): Promise<Claimed[]> {
  return db.queries.$queryRaw`
    UPDATE "Embedding" e SET "claimedUntil" = ${later(now(), CLAIM_FOR)} FROM "Memory" m
    WHERE m.id = e."memoryId" AND ${which} RETURNING m.id, m.org, e.digest, m.key, m.title, m.text`;
}

async function embedClaimed(
  deps: Pick<Deps, 'db' | 'log' | 'now'>,
  embedder: Embedder,
  claimed: Claimed[],
): Promise<void> {
  const unfinished = new Set(claimed.map(({ id }) => id));
  try {
    for (const ours of tally(claimed, ({ org }) => org)) {
      const guard = await guardItems(deps, { org: ours[0].org, kind: 'embedding' });
      for (const page of batches(ours, PAGE)) {
        const process = (some: Claimed[]): Promise<string[]> => embedPage(deps, embedder, some);
        for (const id of await guard.all(page, { nameOf: ({ id }) => id, process })) unfinished.delete(id);
      }
    }
  } finally {
    if (unfinished.size > 0)
      await deps.db.queries.embedding.updateMany({
        where: { memoryId: { in: [...unfinished] } },
        data: { claimedUntil: null },
      });
  }
}

async function vectorsOf(embedder: Embedder, texts: string[]): Promise<number[][]> {
  try {
    return await embedder.embed(texts);
  } catch (error) {
    const [text = '', ...others] = texts;
    const refused = error instanceof EmbedderFailure && error.textRefused;
    if (!refused || others.length > 0 || text.length <= LEAST_CHARACTERS) throw error;
    return vectorsOf(embedder, [head(text, Math.max(LEAST_CHARACTERS, Math.floor(text.length / 2)))]);
  }
}

/** Gives the ids of the memories. */
async function embedPage(deps: Pick<Deps, 'db'>, embedder: Embedder, page: Claimed[]): Promise<string[]> {
  const vectors = await vectorsOf(embedder, page.map(wordsOf));
  const space = await embedder.space();
  if (vectors[0]?.length !== space.dimensions) throw new EmbedderFailure('The size of the vectors changed.');
  const [ids, digests] = [page.map(({ id }) => id), page.map(({ digest }) => digest)];
  await deps.db.queries.$executeRaw`
    UPDATE "Embedding" e SET vector = made.vector::vector, space = ${space.id}, "claimedUntil" = NULL
    FROM unnest(${ids}::text[], ${digests}::text[], ${vectors.map(vectorText)}::text[]) AS made(id, digest, vector)
    WHERE e."memoryId" = made.id AND e.digest = made.digest`;
  return ids;
}

/** A title that only repeats how the text begins adds nothing. */
function wordsOf(memory: Claimed): string {
  const statement = statementOf(memory);
  const repeats = head(statement, 200).includes(head(memory.title, 20));
  return repeats ? statement : `${memory.title}\n${statement}`;
}

import { Prisma } from '../../adapters/database/database.js';
import { type Embedder, EmbedderFailure } from '../../adapters/embedder/embedder.js';
import { statementOf } from '../../domain/context/quote.js';
import { later, MINUTE } from '../../domain/time.js';
import type { Deps } from '../deps.js';
import { vectorText } from './query.js';

const { sql } = Prisma;

const PAGE = 32;
/** After this, a claim passes to others: its process has died, or the model refused its text. */
const CLAIM_FOR = 2 * MINUTE;

interface Claimed {
  id: string;
  digest: string;
  key: string | null;
  title: string;
  text: string;
}

/** Gives vectors to memories that were just committed. If that fails, `embedBacklog` does it later. */
export async function embedWritten(deps: Deps, ids: string[]): Promise<void> {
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
export async function embedBacklog(deps: Deps, embedder: Embedder): Promise<boolean> {
  const { id } = await embedder.space();
  const free = sql`("claimedUntil" IS NULL OR "claimedUntil" < ${deps.now()})`;
  const claimed = await claim(
    deps,
    sql`"memoryId" IN (
      SELECT "memoryId" FROM "Embedding" WHERE (space < ${id} OR space > ${id}) AND ${free}
      LIMIT ${PAGE} FOR UPDATE SKIP LOCKED
    )`,
  );
  await embedClaimed(deps, embedder, claimed);
  return claimed.length > 0;
}

function claim({ db, now }: Deps, which: Prisma.Sql): Promise<Claimed[]> {
  return db.queries.$queryRaw`
    UPDATE "Embedding" e SET "claimedUntil" = ${later(now(), CLAIM_FOR)} FROM "Memory" m
    WHERE m.id = e."memoryId" AND ${which} RETURNING m.id, e.digest, m.key, m.title, m.text`;
}

async function embedClaimed(deps: Deps, embedder: Embedder, claimed: Claimed[]): Promise<void> {
  for (let done = 0; done < claimed.length; done += PAGE) {
    try {
      await embedPage(deps, embedder, claimed.slice(done, done + PAGE));
    } catch (error) {
      const left = claimed.slice(done).map(({ id }) => id);
      await deps.db.queries.embedding.updateMany({
        where: { memoryId: { in: left } },
        data: { claimedUntil: null },
      });
      throw error;
    }
  }
}

async function embedPage(deps: Deps, embedder: Embedder, page: Claimed[]): Promise<void> {
  const vectors = await embedder.embed(page.map(wordsOf)).catch((error: unknown) => {
    if (error instanceof EmbedderFailure && error.textRefused) return undefined;
    throw error;
  });
  if (!vectors) {
    // A text that the model refuses keeps its claim, and holds up no other.
    for (const memory of page.length > 1 ? page : []) await embedPage(deps, embedder, [memory]);
    return;
  }
  const space = await embedder.space();
  if (vectors[0]?.length !== space.dimensions) throw new EmbedderFailure('The size of the vectors changed.');
  const [ids, digests] = [page.map(({ id }) => id), page.map(({ digest }) => digest)];
  await deps.db.queries.$executeRaw`
    UPDATE "Embedding" e SET vector = made.vector::vector, space = ${space.id}, "claimedUntil" = NULL
    FROM unnest(${ids}::text[], ${digests}::text[], ${vectors.map(vectorText)}::text[]) AS made(id, digest, vector)
    WHERE e."memoryId" = made.id AND e.digest = made.digest`;
}

/** A title that only repeats how the text begins adds nothing. */
function wordsOf(memory: Claimed): string {
  const statement = statementOf(memory);
  const repeats = statement.slice(0, 200).includes(memory.title.slice(0, 20));
  return repeats ? statement : `${memory.title}\n${statement}`;
}

import { z } from 'zod';
import type { Queries, Rows } from '../../adapters/database/database.js';
import { Citation } from '../../domain/memory/memory.js';
import { isPersonal } from '../../domain/scopes.js';
import { notePath, summaryPath, wikilink } from '../../domain/vault/layout.js';
import type { Shown } from '../../domain/vault/render.js';
import { titleFor } from '../memory/wording.js';

const MOST_LINKS = 5;

type Lineage = Pick<Shown, 'id' | 'sourceTask' | 'sourcePlaybook' | 'lastRetrieved' | 'retrievalCount'>;

export interface ShownMemory extends Shown {
  scope: string;
  /** The ids behind `related`. */
  links: string[];
}

/** Memories with their lineage, counters and links, in a few queries however many they are. */
export async function showMemories(
  queries: Queries,
  org: string,
  rows: Rows.Memory[],
): Promise<ShownMemory[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const lineages = await queries.$queryRaw<Lineage[]>`
    SELECT m.id, d.*,
      (SELECT ref FROM "Source" WHERE "memoryId" = m.id AND type = 'task' ORDER BY arrival LIMIT 1) AS "sourceTask",
      (SELECT ref FROM "Source" WHERE "memoryId" = m.id AND type = 'playbook' ORDER BY arrival LIMIT 1) AS "sourcePlaybook"
    FROM unnest(${ids}::text[]) WITH ORDINALITY AS m(id, position), LATERAL (
      SELECT count(*)::int + (SELECT "expiredDeliveries" FROM "Memory" WHERE id = m.id) AS "retrievalCount", max("createdAt") AS "lastRetrieved"
      FROM "Delivery" WHERE "memoryId" = m.id) d
    ORDER BY m.position`;
  const related = await relatedTo(queries, org, ids);

  return rows.flatMap((row, i) => {
    const lineage = lineages[i];
    if (!lineage) return [];
    const links = related
      .filter(({ of, scope }) => of === row.id && (scope === row.scope || !isPersonal(scope)))
      .slice(0, MOST_LINKS);
    return {
      ...row,
      ...lineage,
      titled: row.title !== titleFor(row.key, row.text),
      sourcePlaybook: lineage.sourcePlaybook ?? /^playbook:(.+)/.exec(row.owner)?.[1] ?? null,
      citations: z
        .array(Citation)
        .parse(row.citations)
        .filter(({ type }) => type !== 'source')
        .map(({ ref }) => ref),
      related: links.map((other) => wikilink(other.path ?? summaryPath(other) ?? notePath(other))),
      links: links.map(({ id }) => id),
    };
  });
}

type Related = Pick<Rows.Memory, 'id' | 'scope' | 'kind' | 'title' | 'key'> & {
  of: string;
  path: string | null;
};

/** Closest first: what a memory contradicts, other lessons about its failure, and what its first task also taught. */
function relatedTo(queries: Queries, org: string, ids: string[]): Promise<Related[]> {
  return queries.$queryRaw`
    SELECT m.id AS of, o.id, o.scope, o.kind, o.title, o.key,
      (SELECT path FROM "VaultFile" WHERE org = ${org} AND subject = o.id) AS path
    FROM "Memory" m, LATERAL (
      SELECT id, min(distance) AS distance FROM (
        SELECT "laterId" AS id, 1 AS distance FROM "Contradiction" WHERE "earlierId" = m.id
        UNION ALL
        SELECT "earlierId", 1 FROM "Contradiction" WHERE "laterId" = m.id
        UNION ALL
        (SELECT id, 2 FROM "Memory" WHERE org = m.org AND signature = m.signature LIMIT ${MOST_LINKS + 1})
        UNION ALL
        (SELECT "memoryId", 3 FROM "Source" WHERE type = 'task' AND ref = (
           SELECT ref FROM "Source" WHERE "memoryId" = m.id AND type = 'task' ORDER BY arrival LIMIT 1)
         LIMIT ${MOST_LINKS + 1})
      ) candidates WHERE id <> m.id GROUP BY id) near,
      LATERAL (SELECT * FROM "Memory" WHERE id = near.id OFFSET 0) o
    WHERE m.id = ANY(${ids}::text[]) AND o.org = ${org} AND o.status <> 'forgotten'
    ORDER BY near.distance, o.id`;
}

import type { Queries, Rows } from '../../adapters/database/database.js';
import { personIn } from '../../domain/access.js';
import { isSameText, saysTheSame } from '../../domain/language/compare.js';
import { readStatement } from '../../domain/language/reading.js';
import { type Limits, overlaps } from '../../domain/memory/reach.js';
import type { Subject } from './twins.js';

/** Each is compared with every write of a machine, so a scope is read only this far back. */
const LATEST_WORDINGS = 500;

/** The memory in which a person corrected these words, or which a person retired while it had them. */
export async function overruledIn(queries: Queries, subject: Subject): Promise<Rows.Memory | undefined> {
  const { org, scope, kind, project, key, text } = subject;
  // The first condition on `m` is that of the index "Memory_overruled".
  const wordings = await queries.$queryRaw<
    (Limits & { id: string; text: string; rewordedBy: string | null })[]
  >`
    SELECT m.id, m.paths, m.operations, m.stages, said.text, next.actor AS "rewordedBy"
    FROM "Memory" m
    JOIN "Revision" said ON said."memoryId" = m.id
    LEFT JOIN "Revision" next ON next."memoryId" = m.id AND next.number = said.number + 1
    WHERE m.revision > 1 AND (m."sourceType" = 'person' OR m."judgedBy" = 'person')
      AND m.org = ${org} AND m.scope = ${scope} AND m.status <> 'forgotten'
      AND m.kind NOT IN ('rule', 'procedure', 'summary') AND (m.kind = 'preference') = ${kind === 'preference'}
      AND (m.project IS NULL OR m.project = ${project}) AND m.key IS NOT DISTINCT FROM ${key}
      AND (next.text <> said.text
        OR (next.number IS NULL AND m.status = 'superseded' AND m."judgedBy" = 'person' AND m."mergedInto" IS NULL))
    ORDER BY said."createdAt" DESC LIMIT ${LATEST_WORDINGS}`;
  const own = wordings.length > 0 ? readStatement(text) : [];
  const repeats = (said: string): boolean =>
    isSameText(text, said) || (!key && saysTheSame(own, readStatement(said)));
  const found = wordings.find(
    (said) =>
      (said.rewordedBy === null || personIn(said.rewordedBy)) &&
      overlaps(said, subject) &&
      repeats(said.text),
  );
  return found && queries.memory.findUniqueOrThrow({ where: { id: found.id } });
}

import type { Queries, Rows } from '../../adapters/database/database.js';
import { compareReadings, isSameText } from '../../domain/language/compare.js';
import { readStatement } from '../../domain/language/reading.js';
import { LIVE_STATUSES, STATEMENT_KINDS } from '../../domain/memory/memory.js';
import { covers, type Limits, overlaps } from '../../domain/memory/reach.js';
import { opposedPreferences } from './preference-clashes.js';

/** Statements made from one template share lookup keys. Those with all the same words come first, so none is missed. */
const MOST_CANDIDATES = 20;
/** A reviewer settles pairs one by one, and more of them would say nothing new. */
const MOST_CONTRADICTIONS = 5;

export type Subject = Limits &
  Pick<
    Rows.Memory,
    'org' | 'scope' | 'kind' | 'step' | 'project' | 'key' | 'signature' | 'text' | 'textHash' | 'lookup'
  >;

export interface Kin {
  /** They say the same, wherever the subject applies. Live ones come before archived ones. */
  twins: Rows.Memory[];
  /** They are live, and cannot hold together with it. */
  opponents: Rows.Memory[];
}

/** The other memories of its scope that a text repeats or contradicts. A keyed one is compared under its key alone. */
export async function twinsAndOpponents(queries: Queries, subject: Subject & { id?: string }): Promise<Kin> {
  const candidates = (await candidatesFor(queries, subject)).filter(({ id }) => id !== subject.id);
  const reading = candidates.length > 0 ? readStatement(subject.text) : [];
  const kin: Kin = { twins: [], opponents: [] };
  for (const other of candidates) {
    const comparable =
      [subject, other].every(({ kind }) => STATEMENT_KINDS.includes(kind)) && !areOwnLessons(subject, other);
    const loosely = comparable ? compareReadings(reading, readStatement(other.text)) : 'different';
    if (isSameText(subject.text, other.text) || loosely === 'same') {
      if (subject.key || covers(other, subject)) kin.twins.push(other);
    } else if (other.status !== 'archived' && overlaps(subject, other)) {
      if (loosely === 'contradicts' || subject.key) kin.opponents.push(other);
    }
  }
  if (subject.kind === 'preference' && !subject.key) {
    const known = [...kin.twins, ...kin.opponents].map(({ id }) => id);
    kin.opponents.push(
      ...(await opposedPreferences(queries, subject)).filter(({ id }) => !known.includes(id)),
    );
  }
  return { ...kin, opponents: kin.opponents.slice(0, MOST_CONTRADICTIONS) };
}

/** Lessons about two failures look alike because reflection words them alike. */
export function areOwnLessons(...memories: Pick<Rows.Memory, 'signature'>[]): boolean {
  return memories.every(({ signature }) => signature !== null && !signature.startsWith('journal:'));
}

function candidatesFor(queries: Queries, subject: Subject): Promise<Rows.Memory[]> {
  const { org, scope, kind, step, project, key, textHash, lookup } = subject;
  // Each branch has its own index; as one condition, the planner may read the whole scope for every write.
  return queries.$queryRaw`
    WITH found AS MATERIALIZED (
      SELECT id FROM "Memory" WHERE org = ${org} AND scope = ${scope} AND "textHash" = ${textHash}
      UNION SELECT id FROM "Memory" WHERE org = ${org} AND scope = ${scope} AND key = ${key}
      UNION SELECT id FROM "Memory" WHERE lookup && ${key ? [] : lookup}::text[]
    )
    SELECT m.* FROM found JOIN "Memory" m USING (id)
    WHERE org = ${org} AND scope = ${scope} AND status = ANY(${[...LIVE_STATUSES, 'archived']}::text[])
      AND step IS NOT DISTINCT FROM ${step} AND project IS NOT DISTINCT FROM ${project}
      AND key IS NOT DISTINCT FROM ${key} AND (kind = 'preference') = ${kind === 'preference'}
    ORDER BY status = 'archived', "textHash" = ${textHash} DESC, lookup[1] = ${lookup[0] ?? ''} DESC, "createdAt", id
    LIMIT ${MOST_CANDIDATES}`;
}

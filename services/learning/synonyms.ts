import type { Prisma, Rows } from '../../adapters/database/database.js';
import { compareStatements } from '../../domain/language/compare.js';
import { SourceType, STATEMENT_KINDS } from '../../domain/memory/memory.js';
import { covers, joined } from '../../domain/memory/reach.js';
import type { Page } from '../../domain/playbooks.js';
import { isPersonal, projectScope } from '../../domain/scopes.js';
import { batches, tally } from '../../domain/tally.js';
import { lockScope } from '../memory/gate.js';
import { merge } from '../memory/merge.js';
import { areOwnLessons } from '../memory/twins.js';
import { inShortTransactions } from '../store/bulk.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { guardItems } from '../store/set-aside.js';
import type { Work } from '../store/write.js';
import { REFLECTION } from './learn.js';
import { contestNewPreferences } from './preferences.js';

const SCOPES_PER_PAGE = 10;
/** A scope is read only this far back. The gate has checked the rest. */
const LATEST = 500;
/** Marking more memories in one step would hold up searches. */
const AT_ONCE = 10;
const MERGEABLE: Prisma.MemoryWhereInput = {
  key: null,
  contested: false,
  kind: { in: STATEMENT_KINDS },
  status: { in: ['trial', 'proven'] },
};

type Place = Pick<Rows.Memory, 'org' | 'scope'>;
type AsRead = Pick<Rows.Memory, 'id' | 'text' | 'kind' | 'project'>;
type Pair = [AsRead, AsRead];

/** Merges what the gate kept apart, such as one statement limited to different paths. */
export async function mergeSynonyms(
  deps: StoreWith<'priority' | 'model'>,
  org: string,
  project?: string,
): Promise<Page> {
  const guard = await guardItems(deps, { org, kind: 'synonyms' });
  const where = {
    org,
    mergePending: true,
    scope: { equals: project && projectScope(project), notIn: guard.skipped },
  };
  const due = await deps.db.queries.memory.groupBy({
    by: ['scope'],
    where,
    orderBy: { scope: 'asc' },
    take: SCOPES_PER_PAGE,
  });
  let merged = 0;
  const mergeIn = async (scope: string): Promise<void> => {
    const place = { org, scope };
    const select = { id: true, textHash: true }; // One that is reworded meanwhile stays pending.
    const pending = await deps.db.queries.memory.findMany({ where: { ...where, scope }, select });
    const pairs = await synonymsIn(deps, place);
    const results = await inShortTransactions(deps, pairs, (work, pair) => mergePair(work, place, pair));
    merged += results.filter(Boolean).length;
    if (isPersonal(scope)) await contestNewPreferences(deps, place);
    await inShortTransactions(deps, batches(pending, AT_ONCE), async ({ tx }, compared) => {
      await lockScope(tx, place);
      await tx.memory.updateMany({ where: { OR: compared }, data: { mergePending: false } });
    });
  };
  for (const { scope } of due) await guard.one(scope, () => mergeIn(scope));
  return { more: due.length === SCOPES_PER_PAGE, counts: { merged } };
}

/** The pairs that say the same, of which at least one is new. This takes too long for a transaction. */
async function synonymsIn(deps: Pick<Deps, 'db' | 'priority'>, place: Place): Promise<Pair[]> {
  const rows = await deps.db.queries.memory.findMany({
    where: { ...place, ...MERGEABLE },
    select: { id: true, text: true, kind: true, project: true, lookup: true, mergePending: true },
    orderBy: { updatedAt: 'desc' },
    take: LATEST,
  });
  const pairs: Pair[] = [];
  const asRead = ({ id, text, kind, project }: AsRead): AsRead => ({ id, text, kind, project });
  for (const alike of tally(
    rows,
    ({ kind, project, lookup }) => `${kind === 'preference'} ${project} ${lookup[0]}`,
  )) {
    for (const [i, row] of alike.slice(1).entries()) {
      await deps.priority.waitForRequests();
      const due = alike.slice(0, i + 1).filter((other) => row.mergePending || other.mergePending);
      const twins = due.filter((other) => compareStatements(other.text, row.text) === 'same');
      pairs.push(...twins.map((other): Pair => [asRead(other), asRead(row)]));
    }
  }
  return pairs;
}

/** False if they may not be joined, or if either has changed since it was read. */
async function mergePair(work: Work, place: Place, pair: Pair): Promise<boolean> {
  await lockScope(work.tx, place);
  const where = { ...place, ...MERGEABLE, OR: pair };
  const [a, b] = await work.tx.memory.findMany({ where, orderBy: { updatedAt: 'desc' } });
  if (!a || !b) return false;
  const [kept, twin] = outranks(b, a) ? [b, a] : [a, b];
  if (areOwnLessons(kept, twin) || !mayJoin(kept, twin)) return false;
  await merge(work, kept, twin, REFLECTION);
  return true;
}

/** The words with more authority stay; then those with more evidence; then the older. */
function outranks(a: Rows.Memory, b: Rows.Memory): boolean {
  const authority = ({ sourceType }: Rows.Memory): number => SourceType.options.indexOf(sourceType);
  return (
    (authority(a) - authority(b) ||
      a.taskCount - b.taskCount ||
      b.createdAt.getTime() - a.createdAt.getTime()) > 0
  );
}

/** What is proven for some paths is not proven for others by an agent's say-so. */
function mayJoin(kept: Rows.Memory, twin: Rows.Memory): boolean {
  const [proven, ...others] = [kept, twin].filter(({ status }) => status === 'proven');
  const limits = joined(kept, twin);
  return limits !== undefined && (!proven || others.length > 0 || covers(proven, limits));
}

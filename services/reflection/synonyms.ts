import type { Rows } from '../../adapters/database/database.js';
import { SourceType, STATEMENT_KINDS } from '../../domain/memory/memory.js';
import { covers, joined } from '../../domain/memory/reach.js';
import { synonymousPairs } from '../../domain/memory/synonyms.js';
import type { Page } from '../../domain/playbooks.js';
import { batches, tally } from '../../domain/tally.js';
import { inBulk, inSlices } from '../bulk.js';
import type { Deps } from '../deps.js';
import { lockScope } from '../memory/gate.js';
import { areOwnLessons } from '../memory/kin.js';
import { merge } from '../memory/merge.js';
import { readingOf } from '../memory/wording.js';
import type { Work } from '../write.js';
import { REFLECTION } from './learn.js';

const SCOPES_PER_PAGE = 10;
/** Every two of them are compared, so a scope is read only this far back. The gate has checked the rest. */
const LATEST = 500;
/** An update writes to each of a memory's indexes, so a thousand at once would hold up searches. */
const MARKED_AT_ONCE = 20;

/** Merges what the gate kept apart: looser rewordings, and one statement limited to different paths. */
export async function mergeSynonyms(deps: Deps, org: string): Promise<Page> {
  const where = { org, mergePending: true };
  const due = await deps.db.queries.memory.groupBy({
    by: ['scope'],
    where,
    orderBy: { scope: 'asc' },
    take: SCOPES_PER_PAGE,
  });
  let merged = 0;
  for (const { scope } of due) {
    const select = { id: true, textHash: true }; // One that is reworded meanwhile stays pending.
    const pending = await deps.db.queries.memory.findMany({ where: { ...where, scope }, select });
    merged += await inBulk(deps, (work) => mergeWithin(work, org, scope));
    await inSlices(deps, batches(pending, MARKED_AT_ONCE), async ({ tx }, compared) => {
      await lockScope(tx, { org, scope });
      await tx.memory.updateMany({ where: { OR: compared }, data: { mergePending: false } });
    });
  }
  return { more: due.length === SCOPES_PER_PAGE, counts: { merged } };
}

async function mergeWithin(work: Work, org: string, scope: string): Promise<number> {
  await lockScope(work.tx, { org, scope });
  const rows = await work.tx.memory.findMany({
    where: {
      org,
      scope,
      key: null,
      contested: false,
      kind: { in: STATEMENT_KINDS },
      status: { in: ['trial', 'proven'] },
    },
    orderBy: { updatedAt: 'desc' },
    take: LATEST,
  });
  let merged = 0;
  for (const alike of tally(rows, ({ kind, project }) => `${kind === 'preference'} ${project}`)) {
    const items = alike.map((row) => ({ row, reading: readingOf(row.text), isNew: row.mergePending }));
    for (const pair of synonymousPairs(items)) {
      const [kept, twin] = outranks(pair[1].row, pair[0].row) ? [pair[1], pair[0]] : pair;
      const gone = pair.some(({ row }) => row.status === 'superseded');
      if (gone || areOwnLessons(kept.row, twin.row) || !mayJoin(kept.row, twin.row)) continue;
      kept.row = await merge(work, kept.row, twin.row, REFLECTION);
      twin.row = { ...twin.row, status: 'superseded' };
      merged += 1;
    }
  }
  return merged;
}

/** The words with more authority stay; then those with more evidence; then the older. */
function outranks(a: Rows.Memory, b: Rows.Memory): boolean {
  const authority = ({ sourceType }: Rows.Memory): number =>
    SourceType.options.indexOf(SourceType.parse(sourceType));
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

import type { Rows } from '../../adapters/database/database.js';
import { nearestOfEach } from '../../domain/context/rank.js';
import { type Failure, signaturesOf } from '../../domain/failures/failure.js';
import type { Memory } from '../../domain/memory/memory.js';
import { scopesFor } from '../../domain/scopes.js';
import { unique } from '../../domain/tally.js';
import { LIVE } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import type { Work } from '../write.js';
import { recordDeliveries } from './deliveries.js';

/** A reply about more failures than these would not be read. */
const MOST_FAILURES = 200;

/** The lesson for each failure that has been met before. */
export async function deliverLessons(work: Work, task: Rows.Task, failures: Failure[]): Promise<Memory[]> {
  const wanted = failures.slice(-MOST_FAILURES).map(signaturesOf);
  const signatures = unique(wanted.flat());
  if (signatures.length === 0) return [];

  const scopes = scopesFor(task);
  const rows = await work.tx.memory.findMany({
    where: { org: task.org, scope: { in: scopes }, signature: { in: signatures }, ...LIVE },
  });
  const known = new Map(
    nearestOfEach(await memoryViews(work.tx, rows), scopes).map((memory) => [memory.signature, memory]),
  );
  const lessons = unique(
    wanted.flatMap((closestFirst) =>
      closestFirst.flatMap((signature) => known.get(signature) ?? []).slice(0, 1),
    ),
  );
  await recordDeliveries(
    work,
    task.org,
    task.id,
    'failure',
    lessons.map(({ id }) => ({ id, whyApplied: 'Its error recurred' })),
  );
  return lessons;
}

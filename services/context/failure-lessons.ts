import type { Rows } from '../../adapters/database/database.js';
import { nearestOfEach } from '../../domain/context/rank.js';
import { whyWithheld } from '../../domain/context/reader.js';
import { type Failure, signaturesOf } from '../../domain/failures/failure.js';
import type { Memory } from '../../domain/memory/memory.js';
import { unique } from '../../domain/tally.js';
import type { Deps } from '../deps.js';
import { LIVE } from '../memory/read.js';
import { memoryViews } from '../memory/views.js';
import type { Work } from '../write.js';
import { recordDeliveries } from './deliveries.js';
import { readerFor } from './reader.js';

/** A reply about more failures than these would not be read. */
const MOST_FAILURES = 200;

/** The lesson for each failure that has been met before. */
export async function deliverLessons(
  deps: Deps,
  work: Work,
  task: Rows.Task,
  failures: Failure[],
): Promise<Memory[]> {
  const wanted = failures.slice(-MOST_FAILURES).map(signaturesOf);
  const signatures = unique(wanted.flat());
  if (signatures.length === 0) return [];

  const reader = await readerFor(deps, work.tx, { org: task.org, user: task.user, role: 'agent' }, {}, task);
  const { scopes } = reader;
  const rows = await work.tx.memory.findMany({
    where: { org: task.org, scope: { in: scopes }, signature: { in: signatures }, ...LIVE },
  });
  const readable = (await memoryViews(work.tx, rows)).filter((memory) => !whyWithheld(memory, reader));
  const known = new Map(nearestOfEach(readable, scopes).map((memory) => [memory.signature, memory]));
  const lessons = unique(
    wanted.flatMap((closestFirst) =>
      closestFirst.flatMap((signature) => known.get(signature) ?? []).slice(0, 1),
    ),
  );
  await recordDeliveries(
    work,
    reader,
    'failure',
    lessons.map(({ id }) => ({ id, whyApplied: 'Its error recurred' })),
  );
  return lessons;
}

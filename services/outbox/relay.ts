import { Prisma, type Rows } from '../../adapters/database/database.js';
import { isTemporalOutage } from '../../adapters/temporal/grpc.js';
import { PlaybookName } from '../../domain/playbooks.js';
import { tally } from '../../domain/tally.js';
import { later, MINUTE, SECOND } from '../../domain/time.js';
import { ensureSchedules, runEarly, type Scheduling } from '../playbooks/schedules.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { isOutage } from '../store/outages.js';
import { notSkipped, setAside } from '../store/set-aside.js';
import { WORKFLOW_STARTS } from './workflow-starts.js';

const BATCH = 20;
/** How long other relays leave a claimed row alone. It is the longest that a killed relay delays one. */
const LEASE = 15 * SECOND;
/** A row that fails this often while Temporal is there will not get better. */
const MOST_TRIES = 8;

/** A row is set aside by itself, so that later news of its subject gets its own tries. */
const nameOf = ({ topic, subjectId, id }: Rows.Outbox): string => `${topic}:${subjectId}#${id}`;
const ORG_AND_NAME = Prisma.sql`org, topic || ':' || "subjectId" || '#' || id`;

/** Delivers a batch of due rows, each at least once. True if more may be due, unless Temporal is away. */
export async function relayOutbox(deps: StoreWith<Scheduling>): Promise<boolean> {
  const rows = await claim(deps);
  // Workflows load their own state, so one signal serves all the rows that say the same.
  const groups = tally(rows, ({ org, topic, subjectId, recordId }) =>
    JSON.stringify([org, topic, subjectId, recordId]),
  );
  const delivered = await Promise.all(groups.map((same) => relay(deps, same)));
  return rows.length === BATCH && delivered.includes(true);
}

export async function nextDeliveryAt(deps: Pick<Deps, 'db' | 'now'>): Promise<Date | undefined> {
  const [row] = await deps.db.queries.$queryRaw<{ at: Date | null }[]>`
    SELECT min("availableAt") AS at FROM "Outbox" WHERE ${notSkipped(deps, 'message', ORG_AND_NAME)}`;
  return row?.at ?? undefined;
}

function claim(deps: Pick<Deps, 'db' | 'now'>): Promise<Rows.Outbox[]> {
  const { db, now } = deps;
  return db.queries.$queryRaw`
    UPDATE "Outbox" SET "availableAt" = ${later(now(), LEASE)}
    WHERE id IN (
      SELECT id FROM "Outbox" WHERE "availableAt" <= ${now()} AND ${notSkipped(deps, 'message', ORG_AND_NAME)}
      ORDER BY id LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)
    RETURNING *`;
}

async function relay(deps: StoreWith<Scheduling>, same: [Rows.Outbox, ...Rows.Outbox[]]): Promise<boolean> {
  const { db, temporal, log, now } = deps;
  const [row] = same;
  const { org, topic, subjectId } = row;
  const where = { id: { in: same.map(({ id }) => id) } };
  try {
    await deliver(deps, row);
    if (same.some(({ tries }) => tries >= MOST_TRIES))
      await db.queries.setAside.deleteMany({
        where: { org, kind: 'message', name: { in: same.map(nameOf) } },
      });
    await db.queries.outbox.deleteMany({ where });
    return true;
  } catch (err) {
    // An outage is no fault of the row's, and costs it no try. A Temporal that came back empty is prepared again.
    const reachable = await temporal.prepare().then(
      () => true,
      () => false,
    );
    const atFault = reachable && !isOutage(err) && !isTemporalOutage(err);
    const tries = row.tries + (atFault ? 1 : 0);
    const spent = atFault && tries >= MOST_TRIES;
    if (spent) for (const each of same) await setAside(deps, { org, kind: 'message' }, nameOf(each), err);
    else if (atFault) log.warn({ err, topic, subjectId, tries }, 'An outbox row was not delivered');
    const pause = atFault && !spent ? Math.min(SECOND * 2 ** row.tries, MINUTE) : SECOND;
    await db.queries.outbox.updateMany({ where, data: { tries, availableAt: later(now(), pause) } });
    return false;
  }
}

async function deliver(deps: StoreWith<Scheduling>, row: Rows.Outbox): Promise<void> {
  const { topic } = row;
  if (topic === 'organisation') return ensureSchedules(deps, row.org);
  if (topic === 'early-run') return runEarly(deps, row.org, PlaybookName.parse(row.subjectId));
  const start = await WORKFLOW_STARTS[topic](deps, { ...row, topic });
  if (start) await deps.temporal.start(start);
}

import { sha256 } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import type { Webhook } from '../../adapters/webhook.js';
import { messageOf } from '../../domain/errors.js';
import { announce, type NoticeEvent } from '../../domain/operations/notices.js';
import { tally } from '../../domain/tally.js';
import { HOUR, later, SECOND } from '../../domain/time.js';
import { describeStep } from '../rules/steps.js';
import type { Deps, Store, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';

const BATCH = 200;
/** Notices are gathered until none has come for `QUIET`, or the first has waited `LONGEST_GATHERING`. */
const QUIET = 2 * SECOND;
const LONGEST_GATHERING = 30 * SECOND;
/** How long other workers leave a claimed notice alone. It outlasts the webhook's timeout. */
const LEASE = 30 * SECOND;

/** Tells the webhook what needs a person, at least once, in one message for each organisation. */
export async function sendNotices(deps: StoreWith<'webhook'>): Promise<void> {
  const { db, webhook, now } = deps;
  if (!webhook) return;
  const notices = await db.queries.$queryRaw<Rows.Notice[]>`
    UPDATE "Notice" SET "availableAt" = ${later(now(), LEASE)}
    WHERE id IN (
      SELECT id FROM "Notice" WHERE "availableAt" <= ${now()} AND org IN (
        SELECT org FROM "Notice" GROUP BY org
        HAVING max("createdAt") <= ${later(now(), -QUIET)} OR min("createdAt") <= ${later(now(), -LONGEST_GATHERING)})
      ORDER BY "createdAt" LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)
    RETURNING *`;
  notices.sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime() || a.id.localeCompare(b.id));
  await Promise.all(tally(notices, ({ org }) => org).map((ours) => send(deps, webhook, ours)));
}

async function send(deps: Store, webhook: Webhook, notices: [Rows.Notice, ...Rows.Notice[]]): Promise<void> {
  const [{ org, tries }] = notices;
  const { notice } = deps.db.queries;
  const where = { id: { in: notices.map(({ id }) => id) } };
  const events: NoticeEvent[] = [];
  for (const row of notices) {
    const news = await newsOf(deps, row);
    if (news) events.push({ id: row.id, subject: row.subjectId, ...news });
  }
  try {
    if (events.length > 0) {
      await webhook.send(
        `msg_${sha256(events.map(({ id }) => id).join()).slice(0, 24)}`,
        announce(org, events),
      );
      await clearDiagnosis(deps, org, 'webhook');
    }
    await notice.deleteMany({ where });
  } catch (error) {
    const availableAt = later(deps.now(), Math.min(SECOND * 2 ** tries, HOUR));
    await notice.updateMany({ where, data: { tries: { increment: 1 }, availableAt } });
    await recordDiagnosis(deps, org, 'webhook', messageOf(error));
  }
}

/** Read when it is sent, so that what has since been decided or forgotten is not announced. */
async function newsOf(
  { db: { queries }, policy }: Pick<Deps, 'db' | 'policy'>,
  { org, about, subjectId: id, createdAt }: Rows.Notice,
): Promise<Omit<NoticeEvent, 'id' | 'subject'> | null> {
  const reminds = (since: Date): boolean => later(since, policy.patience.remindEveryMs) <= createdAt;
  if (about === 'step') {
    const { warning } = await describeStep(queries, org, id);
    return warning ? { type: 'step.over-budget', reminder: false, summary: warning } : null;
  }
  if (about === 'task') {
    const task = await queries.task.findFirst({ where: { org, id, status: 'needs-human' } });
    if (!task) return null;
    const summary = `Task ${id} in ${task.project}, “${task.title}”, is stuck: ${task.stuckReason ?? 'it has used all its attempts'}`;
    return { type: 'task.needs-human', reminder: reminds(task.lastActivityAt), summary };
  }
  const proposal = await queries.proposal.findFirst({
    where: { org, id, status: 'pending', decision: null },
  });
  if (!proposal) return null;
  const summary = `Proposal ${id} for the step ${proposal.step}: “${proposal.text}”`;
  return { type: 'proposal.waiting', reminder: reminds(proposal.openedAt), summary };
}

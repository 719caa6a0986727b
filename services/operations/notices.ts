import { sha256 } from '../../adapters/crypto.js';
import type { Rows } from '../../adapters/database/database.js';
import { messageOf } from '../../domain/errors.js';
import { announce, type NoticeEvent } from '../../domain/operations/notices.js';
import type { Page } from '../../domain/playbooks.js';
import { later } from '../../domain/time.js';
import { describeStep } from '../rules/steps.js';
import type { Deps, StoreWith } from '../store/deps.js';
import { clearDiagnosis, recordDiagnosis } from '../store/diagnoses.js';

const BATCH = 200;

/** Posts a batch of the organisation's notices as one message. Temporal tries it again until the receiver accepts it. */
export async function sendNotices(deps: StoreWith<'webhook'>, org: string): Promise<Page> {
  const { db, webhook } = deps;
  if (!webhook) return { more: false, counts: {} };
  const notices = await db.queries.notice.findMany({
    where: { org },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
    take: BATCH,
  });
  const events: NoticeEvent[] = [];
  for (const row of notices) {
    const news = await newsOf(deps, row);
    if (news) events.push({ id: row.id, subject: row.subjectId, ...news });
  }
  if (events.length > 0) {
    const messageId = `msg_${sha256(events.map(({ id }) => id).join()).slice(0, 24)}`;
    await webhook.send(messageId, announce(org, events)).catch(async (error: unknown) => {
      await recordDiagnosis(deps, org, 'webhook', messageOf(error));
      throw error;
    });
    await clearDiagnosis(deps, org, 'webhook');
  }
  await db.queries.notice.deleteMany({ where: { id: { in: notices.map(({ id }) => id) } } });
  return { more: notices.length === BATCH, counts: { announced: events.length } };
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

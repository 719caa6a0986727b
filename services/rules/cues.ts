import type { Queries, Rows } from '../../adapters/database/database.js';
import { type Remark, ruleFromRemark } from '../../domain/rules/remarks.js';
import { enqueue } from '../store/outbox.js';
import { journalOf } from '../store/task-rows.js';
import type { Work } from '../store/write.js';

/** An organisation has one self-improver, so its workflow needs no other subject. */
const SUBJECT = 'cues';

type Cue = Pick<Rows.Cue, 'org' | 'ref' | 'taskId'> & { type: Remark['type'] };

/** Leaves something for the self-improver to read, and wakes it. */
export async function leaveCue(work: Work, cue: Cue): Promise<void> {
  await work.tx.cue.createMany({ data: cue, skipDuplicates: true });
  await enqueue(work, { org: cue.org, topic: 'improver', subjectId: SUBJECT });
}

/** Of a task that succeeded, the guidance that helped it and any standing order in its journal are worth reading. */
export async function cueFinishedTask(work: Work, task: Rows.Task): Promise<void> {
  if (task.outcome !== 'succeeded') return;
  const { org, id: taskId } = task;
  const guidance = task.imported ? [] : await work.tx.guidance.findMany({ where: { org, taskId } });
  for (const { id } of guidance) await leaveCue(work, { org, taskId, type: 'guidance', ref: id });
  if (task.attemptCount > 0 && ruleFromRemark(await journalRemark(work.tx, task)))
    await leaveCue(work, { org, taskId, type: 'journal', ref: taskId });
}

async function journalRemark(queries: Queries, task: Rows.Task): Promise<Remark> {
  const lessons = (await journalOf(queries, task)).map(({ lesson }) => lesson);
  return { type: 'journal', text: [...new Set(lessons)].join('\n') };
}

export interface Said extends Remark {
  author: string;
  byPerson: boolean;
}

/** What a cue points at. Tool output is never among it. */
export async function remarkAt(
  queries: Queries,
  { type, ref }: Rows.Cue,
  task: Rows.Task,
): Promise<Said | null> {
  if (type === 'journal')
    return { ...(await journalRemark(queries, task)), author: task.user, byPerson: false };
  if (type === 'guidance') {
    const guidance = await queries.guidance.findUnique({ where: { id: ref } });
    return guidance && { ...guidance, type, byPerson: true };
  }
  const feedback = await queries.feedback.findUnique({ where: { id: ref } });
  return feedback && { ...feedback, type: 'feedback' };
}

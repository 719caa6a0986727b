import { newId } from '../../adapters/crypto.js';
import { isPerson } from '../../domain/access.js';
import { disapproves } from '../../domain/rules/remarks.js';
import type { Feedback, NewFeedback } from '../../domain/tasks/task.js';
import { redact } from '../../domain/text/redact.js';
import { leaveCue } from '../rules/cues.js';
import type { Store } from '../store/deps.js';
import { countCorrection, feedbackView } from '../store/task-rows.js';
import type { Caller } from '../store/write.js';
import { changeTask } from './advance.js';

/** An agent may pass on what its user said, but only the token tells who spoke. */
export function giveFeedback(
  deps: Store,
  caller: Caller,
  id: string,
  { verdict, text }: NewFeedback,
): Promise<Feedback> {
  return changeTask(deps, caller, id, async (work, { org }) => {
    const row = await work.tx.feedback.create({
      data: {
        id: newId('fb'),
        org,
        taskId: id,
        author: caller.user,
        byPerson: isPerson(caller),
        verdict: redact(verdict),
        text: redact(text),
        createdAt: work.now,
      },
    });
    if (disapproves(verdict, text)) await countCorrection(work.tx, { org, id });
    await leaveCue(work, { org, taskId: id, type: 'feedback', ref: row.id });
    return feedbackView(row);
  });
}

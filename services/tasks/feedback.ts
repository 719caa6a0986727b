import { newId } from '../../adapters/crypto.js';
import type { Feedback, NewFeedback } from '../../domain/tasks/task.js';
import { redact } from '../../domain/text/redact.js';
import type { Deps } from '../deps.js';
import type { Caller } from '../write.js';
import { changeTask } from './advance.js';
import { feedbackView } from './rows.js';

export function giveFeedback(
  deps: Deps,
  caller: Caller,
  id: string,
  { verdict, text }: NewFeedback,
): Promise<Feedback> {
  return changeTask(deps, caller, id, async ({ tx, now }, { org }) => {
    const row = await tx.feedback.create({
      data: {
        id: newId('fb'),
        org,
        taskId: id,
        author: caller.user,
        verdict: redact(verdict),
        text: redact(text),
        createdAt: now,
      },
    });
    return feedbackView(row);
  });
}

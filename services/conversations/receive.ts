import { eachItem } from '../../domain/contract/batch.js';
import type { EventBatch, EventReply } from '../../domain/contract/conversations.js';
import { type Answer, ConversationEvent } from '../../domain/conversations/event.js';
import { parseInput } from '../../domain/parse.js';
import type { Deps } from '../deps.js';
import { requestRun } from '../playbooks/runs.js';
import { type Caller, firstReply, transact, write } from '../write.js';
import { recordEvent } from './record.js';
import { holdConversation } from './rows.js';
import { applyStatements } from './statements.js';
import { tell } from './tell.js';

const SILENCE: Answer = { context: '', notice: '', cited: [] };

/** Takes events in order. Each commits by itself and is safe to send again, so a key only has to keep the reply. */
export async function receiveEvents(
  deps: Deps,
  keyed: Caller,
  { earlier = [], event }: EventBatch,
): Promise<EventReply> {
  const { idempotency, ...caller } = keyed;
  const first = await firstReply<EventReply>(deps.db.queries, idempotency);
  if (first) return first;

  const notices: string[] = [];
  const results = await eachItem(earlier, async (item) => {
    const late = parseInput(ConversationEvent, item);
    const { notice } = await receive(deps, caller, { ...late, hears: false }, true);
    if (late.conversation === event?.conversation) notices.push(notice);
    return {};
  });
  const answer = event ? await receive(deps, caller, event, false) : SILENCE;
  const reply = {
    answer: { ...answer, notice: [...notices, answer.notice].filter(Boolean).join('\n') },
    refused: results.flatMap((result) => ('error' in result ? [result] : [])),
  };
  return idempotency ? write(deps, keyed, async () => reply) : reply;
}

async function receive(deps: Deps, caller: Caller, event: ConversationEvent, late: boolean): Promise<Answer> {
  if (event.type === 'withheld') await deps.background.settled(); // Deliveries are recorded after their reply.
  const recorded = await transact(deps, async (work) => {
    const conversation = await holdConversation(deps, work, caller, event);
    return conversation && recordEvent(deps, work, conversation, event, late);
  });
  if (!recorded) return SILENCE;
  if (recorded.wantsReflection) await reflectSoon(deps, caller);
  const notices = event.type === 'prompt' ? await applyStatements(deps, caller, recorded, event) : [];
  const told = event.hears ? await tell(deps, caller, recorded, event) : SILENCE;
  return { ...told, notice: notices.join('\n') };
}

/** The next conversation should not wait an hour for this one's lesson, unless someone has paused reflection. */
async function reflectSoon(deps: Deps, caller: Caller): Promise<void> {
  const paused = await deps.db.queries.scheduleChoice.findFirst({
    where: { org: caller.org, playbook: 'reflection', paused: true },
  });
  if (!paused) await requestRun(deps, caller, 'reflection');
}

import { eachItem } from '../../domain/contract/batch.js';
import type { EventBatch, EventReply } from '../../domain/contract/conversations.js';
import { type Answer, ConversationEvent } from '../../domain/conversations/event.js';
import type { ErrorBody } from '../../domain/errors.js';
import { parseInput } from '../../domain/parse.js';
import type { StoreWith } from '../store/deps.js';
import { enqueue } from '../store/outbox.js';
import { guardItems } from '../store/set-aside.js';
import { type Caller, firstReply, transact, write } from '../store/write.js';
import { applyCorrections } from './corrections.js';
import { recordEvent } from './record.js';
import { replyTo } from './reply.js';
import { lockConversation } from './rows.js';

const SILENCE: Answer = { context: '', notice: '', cited: [] };

/** Takes events in order. Each commits by itself and is safe to send again, so a key only has to keep the reply. */
export async function receiveEvents(
  deps: StoreWith<'installation'>,
  keyed: Caller,
  { earlier = [], event }: EventBatch,
): Promise<EventReply> {
  const { idempotency, ...caller } = keyed;
  const first = await firstReply<EventReply>(deps.db.queries, idempotency);
  if (first) return first;

  const late = earlier.length > 0 ? await receiveLate(deps, caller, earlier) : [];
  const notices = late.flatMap((one) =>
    'notice' in one && one.conversation === event?.conversation ? one.notice : [],
  );
  const answer = event ? await receive(deps, caller, event, false) : SILENCE;
  const reply = {
    answer: { ...answer, notice: [...notices, answer.notice].filter(Boolean).join('\n') },
    refused: late.flatMap((result, index) => ('error' in result ? [{ ...result, index }] : [])),
  };
  return idempotency ? write(deps, keyed, async () => reply) : reply;
}

type Late = { conversation: string; notice: string } | { error: ErrorBody };

/** Takes the events that waited in a spool. One that fails must not fail the request, or it would be sent for ever. */
async function receiveLate(
  deps: StoreWith<'installation'>,
  caller: Caller,
  earlier: unknown[],
): Promise<Late[]> {
  const guard = await guardItems(deps, { org: caller.org, kind: 'event' });
  const events = await eachItem(earlier, async (item) => parseInput(ConversationEvent, item));
  const take = async (event: (typeof events)[number]): Promise<Late> => {
    if ('error' in event) return event;
    const { notice } = await receive(deps, caller, { ...event, hears: false }, true);
    return { conversation: event.conversation, notice };
  };
  const late: Late[] = [];
  // One at a time, since each commits by itself: a prompt that came again would repeat its notice.
  for (const event of events)
    late.push(
      ...(await guard.all([event], {
        nameOf: (one) => ('error' in one ? '' : `${one.conversation} at ${one.at.toISOString()}`),
        process: (one) => eachItem(one, take),
        instead: (error): Late => ({ error }),
      })),
    );
  return late;
}

async function receive(
  deps: StoreWith<'installation'>,
  caller: Caller,
  event: ConversationEvent,
  late: boolean,
): Promise<Answer> {
  if (event.type === 'withheld') await deps.background.settled(); // Deliveries are recorded after their reply.
  const recorded = await transact(deps, async (work) => {
    const conversation = await lockConversation(deps, work, caller, event);
    const recorded = conversation && (await recordEvent(deps, work, conversation, event, late));
    // The next conversation should not wait an hour for this one's lesson.
    if (recorded?.wantsReflection)
      await enqueue(work, { org: caller.org, topic: 'early-run', subjectId: 'reflection' });
    return recorded;
  });
  if (!recorded) return SILENCE;
  const { notices, request } = await applyCorrections(deps, caller, recorded, event);
  const told = event.hears ? await replyTo(deps, caller, recorded, event) : SILENCE;
  return { ...told, context: [told.context, request].filter(Boolean).join('\n'), notice: notices.join('\n') };
}

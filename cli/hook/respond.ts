import type { Answer, SentEvent } from '../../domain/conversations/event.js';
import type { Agent } from '../agents/agents.js';
import { fieldsOf, parsed } from '../agents/json.js';
import { noteActivity } from './active.js';
import { detailOf, hasCursorHooks, placeOf, senderOf } from './events.js';
import { lostLessons, outputFor, withoutLessons } from './output.js';
import { isPaused } from './pause.js';
import { targetOf } from './send.js';
import { isFirstMiss, sendInOrder, spool } from './spool.js';

interface Surroundings {
  home: string;
  env: NodeJS.ProcessEnv;
  /** How many milliseconds the server may still take. */
  timeLeft(): number;
}

const SILENCE: Answer = { context: '', notice: '', cited: [] };
export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What to print for an agent's event. */
export async function respond(named: Agent, input: string, surroundings: Surroundings): Promise<string> {
  const { home, env } = surroundings;
  const payload = fieldsOf(parsed(input));
  const place = placeOf(payload, env);
  if (!place) throw new Error('The input is not a JSON event with a session_id or conversation_id.');
  if (isPaused(home, place.project)) return '';

  const agent = senderOf(named, payload);
  if (agent !== named && hasCursorHooks(place.root)) return '';
  const detail = await detailOf(agent, payload, place.root);
  const event = detail && withinTask({ ...place, ...detail }, env.LESSONLOOP_TASK_ID);
  if (event) noteActivity(home, event); // Even if it has to wait: MCP calls are no longer the last conversation's.
  const answer = await deliver(surroundings, event).catch((error: unknown) => ({
    ...SILENCE,
    notice: event ? noticeOfMiss(home, event, reasonOf(error)) : '',
  }));

  const memoryIds = await lostLessons(answer, place.root);
  if (event && memoryIds.length > 0) {
    const { conversation } = event;
    await deliver(surroundings, { ...place, conversation, type: 'withheld', hears: false, memoryIds }).catch(
      () => {},
    );
  }
  const eventName = String(payload.hook_event_name);
  return outputFor(agent, eventName, withoutLessons(answer.context, memoryIds), answer.notice);
}

/** A program that runs the agent within a task of its own, as `lessonloop loop` does, starts, briefs and ends it. */
function withinTask(event: SentEvent, taskId: string | undefined): SentEvent | undefined {
  if (!taskId) return event;
  return 'action' in event ? { ...event, conversation: taskId, alias: event.conversation } : undefined;
}

function noticeOfMiss(home: string, event: SentEvent, reason: string): string {
  if (!(event.hears || event.type === 'prompt') || !isFirstMiss(home, event.conversation)) return '';
  return `Lessonloop's server ${reason}. Events are kept for it; \`lessonloop doctor\` says how to mend it.`;
}

async function deliver({ home, env, timeLeft }: Surroundings, event: SentEvent | undefined): Promise<Answer> {
  try {
    return await sendInOrder(home, targetOf(home, env), event, timeLeft());
  } catch (error) {
    if (event) await spool(home, event);
    throw error;
  }
}

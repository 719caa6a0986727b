import type { Answer, SentEvent } from '../../domain/conversations/event.js';
import { parsed } from '../../domain/text/parsed.js';
import type { Agent, Reach } from '../agents/agent.js';
import { AGENTS, agentWithId } from '../agents/agents.js';
import { fieldsOf } from '../agents/json.js';
import { noteCheckout, relatedProjectsOnce } from '../checkout/known.js';
import { noteActivity } from './active.js';
import { detailOf, placeOf, refusalEvents } from './events.js';
import { noteHeard } from './heard.js';
import { claims, dropOldClaims, hasUserInstall, userInstallServes } from './installs.js';
import { endKilled, noteProcess } from './killed.js';
import { lostLessons, withoutLessons } from './output.js';
import { isPaused } from './pause.js';
import { type Target, targetOf, Unanswered, wake } from './send.js';
import { isFirstMiss, isFullDisk, sendInOrder, spool, spoolUnsent } from './spool.js';

interface Surroundings {
  home: string;
  env: NodeJS.ProcessEnv;
  /** The installation that this hook belongs to. */
  reach?: Reach;
  /** How many milliseconds the server may still take. */
  timeLeft(): number;
  /** The id of the process that started the hook. */
  parent?: number;
}

const SILENCE: Answer = { context: '', notice: '', cited: [] };
export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What to print for an agent's event. */
export async function respond(agentId: string, input: string, surroundings: Surroundings): Promise<string> {
  const { home, env, parent, reach = 'repository' } = surroundings;
  const named = agentWithId(agentId);
  const payload = fieldsOf(parsed(input));
  const agent = AGENTS.find(({ hooks }) => hooks.borrows?.sent(payload)) ?? named;
  const place = placeOf(agent.hooks.origin(payload, env), env);
  noteCheckout(home, place.root, env);
  if (isPaused(home, place)) return '';
  if (reach === 'user' && !userInstallServes(home, named.id, place.root)) return '';
  if (agent !== named && hasOwnHooks(home, agent, place.root)) return '';
  if (hasUserInstall(home, named.id) && !claims(home, input, reach)) return '';

  const read = agent.hooks.read(payload);
  noteHeard(home, agent.id, place, read);
  if (read?.type === 'turn-end') dropOldClaims(home);
  const detail = read && (await detailOf(read, place.root));
  const event = detail && withinTask({ ...place, ...detail }, env.LESSONLOOP_TASK_ID);
  if (event?.type === 'prompt') event.relatedProjects = relatedProjectsOnce(home, event, env);
  if (event) noteActivity(home, event); // Even if it has to wait: MCP calls are no longer the last conversation's.
  if (event && parent && !env.LESSONLOOP_TASK_ID) noteProcess(home, event, parent);
  if (event?.type === 'prompt') await endKilled(home).catch(() => {});
  const notices: string[] = [];
  if (event && !env.LESSONLOOP_TASK_ID) {
    for (const refusal of await refusalEvents(place, agent.hooks.refusals?.(payload) ?? [], read))
      notices.push((await deliver(surroundings, refusal).catch(() => SILENCE)).notice);
  }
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
  const notice = [...notices, answer.notice].filter(Boolean).join('\n');
  const told = { context: withoutLessons(answer.context, memoryIds), notice };
  return told.context || told.notice ? JSON.stringify(agent.hooks.answer(payload, told)) : '';
}

const hasOwnHooks = (home: string, { id, hooks }: Agent, root: string): boolean =>
  userInstallServes(home, id, root) || hooks.borrows?.hasOwnHooks(root) === true;

/** A program that runs the agent within a task of its own, as `lessonloop loop` does, starts, briefs and ends it. */
function withinTask(event: SentEvent, taskId: string | undefined): SentEvent | undefined {
  if (!taskId) return event;
  return 'action' in event ? { ...event, conversation: taskId, alias: event.conversation } : undefined;
}

function noticeOfMiss(home: string, event: SentEvent, reason: string): string {
  if (!(event.hears || event.type === 'prompt') || !isFirstMiss(home, event.conversation)) return '';
  if (isFullDisk(reason)) return 'The disk is full, so Lessonloop records nothing until there is room.';
  return `Lessonloop's server ${reason}. Events are kept for it; \`lessonloop doctor\` says how to mend it.`;
}

async function deliver({ home, env, timeLeft }: Surroundings, event: SentEvent | undefined): Promise<Answer> {
  let target: Target;
  try {
    target = targetOf(home, env);
    if (!target.asleep) return await sendInOrder(home, target, event, timeLeft());
  } catch (error) {
    if (event) await (error instanceof Unanswered ? spool : spoolUnsent)(home, event);
    throw error;
  }
  // The server takes what is spooled as it wakes, and tells the conversation's next event what this one missed.
  await spoolUnsent(home, event);
  await wake(target, timeLeft());
  return SILENCE;
}

import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { isBrowsingTool } from '../../domain/actions/tools.js';
import type { SentEvent } from '../../domain/conversations/event.js';
import { clipMiddle } from '../../domain/text/clip.js';
import type { AgentEvent, Origin } from '../agents/agent.js';
import { type Refusal, wordsOfRefusal } from '../agents/refusals.js';
import {
  clippedInput,
  folderIn,
  isOurTool,
  saidOf,
  type ToolResult,
  worthSending,
} from '../agents/tool-result.js';
import { checkoutAt } from '../checkout/identity.js';
import { instructionsOf } from '../checkout/instructions.js';

type Common = 'conversation' | 'project' | 'root' | 'at';
type Detail<Event = SentEvent> = Event extends unknown ? Omit<Event, Common> : never;
export type Place = Pick<SentEvent, Common>;

/** A turn's results are sent again at each turn's end, so only the latest are. */
const MOST_RESULTS = 100;
const LATE_OUTPUT = 8_000;

export function placeOf({ conversation, folder = process.cwd() }: Origin, env: NodeJS.ProcessEnv): Place {
  if (!conversation) throw new Error('The input is not a JSON event with a session_id or conversation_id.');
  const { root, project } = checkoutAt(folder, env);
  return { conversation, project, root: asSpelled(root, folder), at: new Date().toISOString() };
}

/** The root as the agent's paths spell it, which may be through a link. */
function asSpelled(root: string, folder: string): string {
  const way = relative(root, folder);
  if (!way.startsWith('..') && !isAbsolute(way)) return root;
  return resolve(folder, relative(realpathSync.native(folder), root));
}

/** The part of an agent's event that the server is sent, if any. */
export async function detailOf(event: AgentEvent, root: string): Promise<Detail | undefined> {
  switch (event.type) {
    case 'blank':
      return { ...event, instructions: event.hears ? instructionsOf(root) : undefined };
    case 'prompt': {
      const { readPrompt } = await import('../../domain/conversations/prompt.js');
      return {
        type: 'prompt',
        hears: event.hears,
        ...readPrompt(event.text),
        instructions: instructionsOf(root),
      };
    }
    case 'subagent':
      return event;
    case 'before-action':
    case 'action':
      return actionDetail(event);
    case 'turn-end':
    case 'end':
      return { type: event.type, hears: false, results: event.results && lateResults(event.results) };
  }
}

/** The words typed with refusals, from the agent's transcript or else this event's own result. */
export async function refusalEvents(
  place: Place,
  written: Refusal[],
  event: AgentEvent | undefined,
): Promise<SentEvent[]> {
  const failure = event?.type === 'action' && event.result.ok !== true ? event.result.output : undefined;
  const words = failure && wordsOfRefusal(failure);
  const refusals =
    words && !written.some((other) => other.words === words) ? [...written, { words }] : written;
  if (refusals.length === 0) return [];
  const { readPrompt } = await import('../../domain/conversations/prompt.js');
  return refusals.map(({ words, at = place.at }: Refusal) => {
    const { statements, sentences } = readPrompt(words);
    return { ...place, at, type: 'refusal', hears: false, statements, sentences };
  });
}

/** The memory that a call of our own tools has saved. */
function savedBy(tool: string, { ok, output = '' }: ToolResult): string | undefined {
  return ok !== false && /memory_(?:save|store)$/.test(tool)
    ? /\bmem_[a-z\d]{10}\b/.exec(output)?.[0]
    : undefined;
}

function actionDetail(event: Extract<AgentEvent, { call: unknown }>): Detail | undefined {
  const { type, hears, call } = event;
  const { id, tool } = call;
  const memoryId = tool && type === 'action' && savedBy(tool, event.result);
  if (memoryId) return { type: 'saved', hears, memoryId };
  if (!tool || isOurTool(tool)) return undefined;
  const input = clippedInput(call.input);
  const action = { id, tool, input, cwd: folderIn(input) ?? call.cwd };
  if (type === 'before-action') return { type, hears, action: { ...action, ok: null } };
  const said = isBrowsingTool(tool) ? undefined : saidOf(event.said?.());
  return { type, hears, action: { ...action, said, ...worthSending(tool, event.result) } };
}

function lateResults(results: Map<string, ToolResult>): ({ id: string } & ToolResult)[] {
  return [...results]
    .filter(([, { exitCode }]) => exitCode !== undefined)
    .slice(-MOST_RESULTS)
    .map(([id, result]) => ({
      id,
      ...result,
      output: result.output && clipMiddle(result.output, LATE_OUTPUT),
    }));
}

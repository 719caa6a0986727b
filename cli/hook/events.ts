import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { isBrowsingTool } from '../../domain/actions/tools.js';
import type { SentEvent } from '../../domain/conversations/event.js';
import { clipMiddle } from '../../domain/text/clip.js';
import type { AgentEvent, Origin } from '../agents/agent.js';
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
      const { title, statements } = readPrompt(event.text);
      return { type: 'prompt', hears: event.hears, title, statements, instructions: instructionsOf(root) };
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

function actionDetail(event: Extract<AgentEvent, { call: unknown }>): Detail | undefined {
  const { type, hears, call } = event;
  const { id, tool } = call;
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

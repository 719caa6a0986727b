import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { isBrowsingTool } from '../../domain/actions/tools.js';
import type { SentEvent } from '../../domain/conversations/event.js';
import { clipMiddle } from '../../domain/text/clip.js';
import type { Agent } from '../agents/agents.js';
import { type Fields, fieldsOf, listOf, stringOf, textOf } from '../agents/json.js';
import {
  clippedInput,
  folderIn,
  isOurTool,
  readResult,
  saidOf,
  type ToolResult,
  worthSending,
} from '../agents/tool-result.js';
import { checkoutAt } from '../checkout/identity.js';
import { instructionsOf } from '../checkout/instructions.js';
import { saidBefore } from './transcript.js';

type Common = 'conversation' | 'project' | 'root' | 'at';
type Detail<Event = SentEvent> = Event extends unknown ? Omit<Event, Common> : never;
export type Place = Pick<SentEvent, Common>;

/** A turn's results are sent again at each turn's end, so only the latest are. */
const MOST_RESULTS = 100;
const LATE_OUTPUT = 8_000;

/** Cursor also runs the hooks that were set up for Claude Code, and speaks its own format to them. */
export function senderOf(agent: Agent, payload: Fields): Agent {
  return payload.cursor_version !== undefined || payload.workspace_roots !== undefined ? 'cursor' : agent;
}

/** Whether Cursor sends us each event itself, so that the copy which it gives Claude Code's hooks is one too many. */
export function hasCursorHooks(root: string): boolean {
  const file = resolve(root, '.cursor', 'hooks.json');
  return existsSync(file) && readFileSync(file, 'utf8').includes(' hook cursor');
}

export function placeOf(payload: Fields, env: NodeJS.ProcessEnv): Place | undefined {
  const conversation = stringOf(
    payload.parent_conversation_id ?? payload.conversation_id ?? payload.session_id,
  );
  if (!conversation) return undefined;
  const cwd = stringOf(payload.cwd);
  const workspaces = listOf(payload.workspace_roots).flatMap((root) => stringOf(root) ?? []);
  // The agent's shell may have wandered off to another repository.
  const folder = workspaces[0] ?? (env.CLAUDE_PROJECT_DIR || cwd) ?? process.cwd();
  const { root, project } = checkoutAt(folder, env);
  return { conversation, project, root: asSpelled(root, folder), at: new Date().toISOString() };
}

/** The root as the agent's paths spell it, which may be through a link. */
function asSpelled(root: string, folder: string): string {
  const way = relative(root, folder);
  if (!way.startsWith('..') && !isAbsolute(way)) return root;
  return resolve(folder, relative(realpathSync.native(folder), root));
}

/** An agent's event in our terms. Undefined for one that says nothing to us. */
export async function detailOf(agent: Agent, payload: Fields, root: string): Promise<Detail | undefined> {
  const documented = agent !== 'cursor';
  switch (String(payload.hook_event_name).toLowerCase()) {
    case 'sessionstart':
      // Cursor documents no context for a prompt, so its conversations are told at their start.
      return payload.source === 'compact' || !documented
        ? { type: 'blank', hears: true, instructions: instructionsOf(root) }
        : undefined;
    case 'precompact':
    case 'postcompact':
      return { type: 'blank', hears: false };
    case 'userpromptsubmit':
    case 'beforesubmitprompt': {
      const { readPrompt } = await import('../../domain/conversations/prompt.js');
      const { title, statements } = readPrompt(textOf(payload.prompt));
      // A subagent's prompt was written by a model.
      return payload.agent_id
        ? undefined
        : { type: 'prompt', hears: documented, title, statements, instructions: instructionsOf(root) };
    }
    case 'subagentstart':
      return { type: 'subagent', hears: documented, alias: stringOf(payload.subagent_id) };
    case 'pretooluse':
      return actionEvent('before-action', payload, { ok: null });
    case 'posttooluse':
      return actionEvent('action', payload, await resultOf(agent, payload));
    case 'posttoolusefailure': {
      const stopped = payload.is_interrupt === true || payload.failure_type === 'permission_denied';
      const result = stopped ? { ok: null } : readResult(payload.error ?? payload.error_message, false);
      return actionEvent('action', payload, result);
    }
    case 'stop':
      return { type: 'turn-end', hears: false, results: await lateResults(agent, payload) };
    case 'sessionend':
      return { type: 'end', hears: false, results: await lateResults(agent, payload) };
    default:
      return undefined;
  }
}

function actionEvent(
  type: 'action' | 'before-action',
  payload: Fields,
  result: ToolResult,
): Detail | undefined {
  const tool = stringOf(payload.tool_name);
  if (!tool || isOurTool(tool)) return undefined;
  const input = clippedInput(payload.tool_input);
  const [id, cwd] = [stringOf(payload.tool_use_id), folderIn(input) ?? stringOf(payload.cwd)];
  const transcript =
    type === 'action' && !isBrowsingTool(tool) ? stringOf(payload.transcript_path) : undefined;
  const said = transcript && id ? saidOf(saidBefore(transcript, id)) : undefined;
  return { type, hears: true, action: { id, tool, input, cwd, said, ...worthSending(tool, result) } };
}

async function resultOf(agent: Agent, payload: Fields): Promise<ToolResult> {
  const reply = payload.tool_response ?? payload.tool_output;
  if (agent === 'claude-code') {
    // A failure has an event of its own. A command that was stopped, or goes on, has no result yet.
    const { interrupted, backgroundTaskId } = fieldsOf(reply);
    return interrupted || backgroundTaskId
      ? { ok: null }
      : { ...readResult(reply, true), ok: true, exitCode: undefined };
  }
  const result = readResult(reply, agent === 'cursor' || null);
  const [id, rollout] = [stringOf(payload.tool_use_id), stringOf(payload.transcript_path)];
  if (agent === 'cursor' || result.ok !== null || !id || !rollout) return result;
  const { latestResults } = await import('./rollout.js');
  const written = latestResults(rollout, id).get(id);
  return written && written.ok !== null ? { ...written, output: written.output || result.output } : result;
}

async function lateResults(
  agent: Agent,
  payload: Fields,
): Promise<({ id: string } & ToolResult)[] | undefined> {
  const rollout = stringOf(payload.transcript_path);
  if (agent !== 'codex' || !rollout) return undefined;
  const { latestResults } = await import('./rollout.js');
  return [...latestResults(rollout)]
    .filter(([, { exitCode }]) => exitCode !== undefined)
    .slice(-MOST_RESULTS)
    .map(([id, result]) => ({
      id,
      ...result,
      output: result.output && clipMiddle(result.output, LATE_OUTPUT),
    }));
}

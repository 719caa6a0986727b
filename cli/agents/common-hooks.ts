// Claude Code's form of hooks, which other agents have taken over in whole or in part.
import type { Json } from '../../domain/text/redact.js';
import type { AgentEvent, Told, ToolCall } from './agent.js';
import { type Fields, stringOf, textOf } from './json.js';
import type { Events } from './settings-files.js';
import type { ToolResult } from './tool-result.js';
import { saidBefore } from './transcript-tail.js';

/** Only a shell command is worth a process before it runs. */
export const COMMON_EVENTS: Events = {
  SessionStart: null,
  UserPromptSubmit: null,
  PreToolUse: 'Bash',
  PostToolUse: null,
  SubagentStart: null,
  Stop: null,
  SessionEnd: null,
};

/** Reads the events that tell no result. Agents differ in how they tell those. */
export function commonEvent(payload: Fields): AgentEvent | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return payload.source === 'compact' ? { type: 'blank', hears: true } : undefined;
    case 'PreCompact':
    case 'PostCompact':
      return { type: 'blank', hears: false };
    case 'UserPromptSubmit':
      // A subagent's prompt was written by a model.
      return payload.agent_id ? undefined : { type: 'prompt', hears: true, text: textOf(payload.prompt) };
    case 'SubagentStart':
      return { type: 'subagent', hears: true };
    case 'PreToolUse':
      return { type: 'before-action', hears: true, call: callOf(payload) };
    case 'Stop':
      return { type: 'turn-end' };
    case 'SessionEnd':
      return { type: 'end' };
    default:
      return undefined;
  }
}

export const callOf = (payload: Fields): ToolCall => ({
  id: stringOf(payload.tool_use_id),
  tool: stringOf(payload.tool_name),
  input: payload.tool_input,
  cwd: stringOf(payload.cwd),
});

export function actionEvent(payload: Fields, result: ToolResult): AgentEvent {
  const call = callOf(payload);
  const transcript = stringOf(payload.transcript_path);
  const said = (): string | undefined => transcript && call.id && saidBefore(transcript, call.id);
  return { type: 'action', hears: true, call, result, said };
}

export function commonAnswer(payload: Fields, { context, notice }: Told): Json {
  const hookEventName = String(payload.hook_event_name);
  return {
    ...(notice && { systemMessage: notice }),
    ...(context && { hookSpecificOutput: { hookEventName, additionalContext: context } }),
  };
}

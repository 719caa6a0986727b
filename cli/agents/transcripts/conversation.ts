import { isEditTool, isShellTool } from '../../../domain/actions/tools.js';
import { readPrompt } from '../../../domain/conversations/prompt.js';
import { CLIPS } from '../../../domain/limits.js';
import { Instant } from '../../../domain/parse.js';
import { CODING_AGENT, UNTITLED } from '../../../domain/tasks/task.js';
import { withoutInjected } from '../../../domain/text/injected.js';
import { type Json, redactJson } from '../../../domain/text/redact.js';
import { clippedInput, folderIn, isOurTool, saidOf, type ToolResult, worthSending } from '../tool-result.js';
import type { TypedPrompt } from './corrections.js';
import type { Entry } from './format.js';

export interface Call extends ToolResult {
  id: string;
  at?: string;
  tool: string;
  input: Json;
  cwd?: string;
  said?: string;
  inputTokens?: number;
  outputTokens?: number;
}

/** A conversation while its file is read. It holds no message of the agent's, and no file that was read. */
export interface Conversation {
  line: number;
  title?: string;
  startedAt?: string;
  endedAt?: string;
  calls: Map<string, Call>;
  prompts: TypedPrompt[];
  /** The agent's words since its last call, which go with its next. */
  said?: string;
}

/** So many calls fit a request even if each has failed at length. */
const CALLS_PER_RECORD = 100;

/** The rest of its conversation is still imported. */
export const unreadableCall = (line: number, lacks: 'name' | 'id'): Entry => ({
  line,
  problem: `holds a tool call with no ${lacks}, which was left out`,
});

export const newConversation = (line: number): Conversation => ({ line, calls: new Map(), prompts: [] });

/** A time that cannot be read costs the time, not the conversation. */
export const timeOf = (value: Json | undefined): string | undefined =>
  Instant.safeParse(value).data?.toISOString();

export function noteTime(conversation: Conversation, at: string | undefined): void {
  conversation.startedAt ??= at;
  conversation.endedAt = at ?? conversation.endedAt;
}

export function notePrompt(conversation: Conversation, text: string): void {
  conversation.title ??= readPrompt(withoutInjected(text)).title;
  if (text) conversation.said = undefined;
}

/** Words that the importing person typed, unlike a subagent's prompt or a customer's message in a chat log. */
export function noteTyped({ prompts }: Conversation, text: string, at: string | undefined): void {
  const { statements, sentences } = readPrompt(withoutInjected(text));
  if (statements.length + sentences.length > 0) prompts.push({ at, statements, sentences });
}

export function noteSaid(conversation: Conversation, text: string): void {
  conversation.said = saidOf(text) ?? conversation.said;
}

export function noteCall(conversation: Conversation, call: Omit<Call, 'ok'>): void {
  const { calls, said } = conversation;
  if (isOurTool(call.tool) || calls.has(call.id)) return;
  const whole = clippedInput(call.input);
  const input =
    isShellTool(call.tool) || isEditTool(call.tool) ? whole : redactJson(whole, CLIPS.actionArgument);
  calls.set(call.id, { ...call, input, cwd: folderIn(whole) ?? call.cwd, said, ok: null });
  conversation.said = undefined;
}

export function noteResult({ calls }: Conversation, id: string | undefined, result: ToolResult): void {
  const call = calls.get(id ?? '');
  if (call) Object.assign(call, worthSending(call.tool, result));
}

interface Heading {
  id: string;
  project: string;
  agentType?: string;
  outcome?: string;
}

/** A conversation as task records, which the server joins again. */
export function entriesOf(
  { line, title, startedAt, endedAt, calls, prompts }: Conversation,
  heading: Heading,
): Entry[] {
  if (!title && calls.size === 0 && prompts.every(({ statements }) => statements.length === 0)) return [];
  const { agentType = CODING_AGENT, outcome = 'unknown' } = heading;
  const task = {
    ...heading,
    agentType,
    outcome,
    title: title ?? UNTITLED,
    maxAttempts: null,
    startedAt,
    endedAt,
  };
  const all = [...calls.values()];
  return Array.from({ length: Math.ceil(all.length / CALLS_PER_RECORD) || 1 }, (_, part) => {
    const actions = all.slice(part * CALLS_PER_RECORD, (part + 1) * CALLS_PER_RECORD);
    return { line, record: { ...task, conversation: true, actions }, prompts };
  });
}

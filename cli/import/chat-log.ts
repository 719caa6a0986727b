import { sha256 } from '../../adapters/crypto.js';
import { isShellTool } from '../../domain/actions/tools.js';
import { CODING_AGENT } from '../../domain/tasks/task.js';
import { withoutInjected } from '../../domain/text/injected.js';
import { parsed } from '../../domain/text/parsed.js';
import type { Json } from '../../domain/text/redact.js';
import { type Fields, fieldsOf, listOf, stringOf, textOf } from '../agents/json.js';
import { readResult, type ToolResult } from '../agents/tool-result.js';
import {
  entriesOf,
  newConversation,
  noteCall,
  notePrompt,
  noteResult,
  noteSaid,
  unreadableCall,
} from '../agents/transcripts/conversation.js';
import type { Entry, Format, Placement } from '../agents/transcripts/format.js';
import { checkoutAt } from '../checkout/identity.js';

const isMessage = (value: Json | undefined): boolean => typeof fieldsOf(value).role === 'string';

/** The messages of a value that holds a whole conversation: a list, a request, or a request with its response. */
function messagesIn(value: Json): Json[] {
  const { messages, request, response } = fieldsOf(value);
  const replies = listOf(fieldsOf(response).choices).flatMap((choice) => fieldsOf(choice).message ?? []);
  const list = [...listOf(messages ?? fieldsOf(request).messages ?? value), ...replies.slice(0, 1)];
  return isMessage(list[0]) ? list : [];
}

/** OpenAI's chat messages: a conversation on each line, or one message on each. */
export const chatLog: Format = {
  recognises: (value) => isMessage(value) || messagesIn(value).length > 0,

  open(placement) {
    const loose: Json[] = [];
    return {
      take(value, line) {
        const messages = messagesIn(value);
        if (messages.length > 0) {
          return [
            ...namelessCalls(messages, line),
            ...entriesFor(messages.map(fieldsOf), fieldsOf(value), line, placement),
          ];
        }
        if (!isMessage(value)) return [{ line, problem: 'holds neither a message nor a list of messages' }];
        loose.push(value);
        return namelessCalls([value], line);
      },
      finish: () => entriesFor(loose.map(fieldsOf), {}, 1, placement),
    };
  },
};

function entriesFor(messages: Fields[], log: Fields, line: number, placement: Placement): Entry[] {
  const conversation = newConversation(line);
  // Some servers give each turn's calls the same ids, so ours are numbered.
  const ours = new Map<string, string>();
  for (const message of messages) {
    if (message.role === 'user') notePrompt(conversation, textOf(message.content));
    if (message.role === 'assistant') noteSaid(conversation, textOf(message.content));
    if (message.role === 'tool' || message.role === 'function') {
      noteResult(conversation, ours.get(textOf(message.tool_call_id ?? message.name)), resultOf(message));
    }
    for (const { theirs, tool, input } of callsIn(message)) {
      const id = `call-${conversation.calls.size + 1}`;
      if (tool) noteCall(conversation, { id, tool, input });
      ours.set(theirs, conversation.calls.has(id) ? id : '');
    }
  }
  const codes = [...conversation.calls.values()].some(({ tool }) => isShellTool(tool));
  return entriesOf(conversation, {
    id: idOf(log, messages),
    project: placement.project ?? stringOf(log.project) ?? checkoutAt('.').project,
    agentType: placement.agentType ?? stringOf(log.agentType) ?? (codes ? CODING_AGENT : 'assistant'),
    outcome: stringOf(log.outcome),
  });
}

function callsIn({ tool_calls, function_call }: Fields): { theirs: string; tool?: string; input: Json }[] {
  const calls = function_call ? [{ function: function_call }] : listOf(tool_calls).map(fieldsOf);
  return calls.map((call: Fields) => {
    const { name, input: free = {}, arguments: given = free } = fieldsOf(call.function ?? call.custom);
    const tool = stringOf(name);
    const input = typeof given === 'string' ? (parsed(given) ?? given) : given;
    return { theirs: stringOf(call.id) ?? tool ?? '', tool, input };
  });
}

function namelessCalls(messages: Json[], line: number): Entry[] {
  const calls = messages.map(fieldsOf).flatMap(callsIn);
  return calls.some(({ tool }) => !tool) ? [unreadableCall(line, 'name')] : [];
}

/** A log of requests repeats a conversation as it grows, so it is known by how it began. */
function idOf(log: Fields, messages: Fields[]): string {
  const given = stringOf(log.conversation_id ?? log.id);
  if (given && !given.startsWith('chatcmpl-')) return given;
  const firstCall = messages.findIndex((message) => callsIn(message).length > 0);
  const opening = messages.slice(0, firstCall + 1 || undefined);
  const said = opening.map((message) => [message.role, textOf(message.content), callsIn(message)]);
  return `chat_${sha256(JSON.stringify(said)).slice(0, 20)}`;
}

const RETURN_CODE = /^<returncode>(-?\d+)<\/returncode>/;
const SAYS_ERROR =
  /^(?:\W{0,3}(?:\w*(?:error|exception)|failed|fatal)\b\W{0,2}[:[(]|error \w+ing\b|an error occurred|traceback \(most|npm (?:ERR!|error)|.{0,80}: (?:command )?not found\b)/i;

/** The format has no mark for a failure, so it is read from an exit code, an `error` field or the first words. */
function resultOf({ content, status }: Fields): ToolResult {
  const text = withoutInjected(textOf(content) || JSON.stringify(content ?? '')).trim();
  const code = RETURN_CODE.exec(text)?.[1];
  if (code)
    return readResult(
      { output: text.replace(RETURN_CODE, '').replace(/<\/?output>/g, ''), exit_code: Number(code) },
      null,
    );
  const fields = fieldsOf(parsed(text));
  const marked =
    status === 'error' || Boolean(fields.error) || fields.success === false || fields.ok === false;
  return readResult(text, !(marked || SAYS_ERROR.test(text)));
}

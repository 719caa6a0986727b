import type { Json } from '../../../domain/text/redact.js';
import { projectOfPast } from '../../checkout/past.js';
import { folderOfCall, folderOfChat, parentOfChat, resultOf } from '../gemini-chat.js';
import { type Fields, fieldsOf, integerOf, listOf, stringOf, textOf } from '../json.js';
import type { ToolResult } from '../tool-result.js';
import {
  type Conversation,
  entriesOf,
  newConversation,
  noteCall,
  notePrompt,
  noteResult,
  noteSaid,
  noteTime,
  noteTyped,
  timeOf,
  unreadableCall,
} from './conversation.js';
import type { Entry, Format } from './format.js';

/** A heading, then a message on each line. Older versions wrote one object, with the messages in it. */
export const geminiTranscript: Format = {
  recognises(value) {
    const { sessionId, projectHash } = fieldsOf(value);
    return Boolean(sessionId && projectHash);
  },

  open({ agentType }, path) {
    const cwd = folderOfChat(path);
    const conversations = new Map<string, Conversation>();
    let current: Conversation | undefined;
    let isSubagent = false;
    return {
      take(value, line) {
        const fields = fieldsOf(value);
        const ownId = stringOf(fields.sessionId);
        if (ownId) {
          isSubagent = fields.kind === 'subagent';
          const id = (isSubagent && parentOfChat(path)) || ownId;
          current = conversations.get(id) ?? newConversation(line);
          conversations.set(id, current);
        }
        const conversation = current;
        if (!conversation) return [];
        return (ownId ? listOf(fields.messages).map(fieldsOf) : [fields]).flatMap((message) => {
          noteTime(conversation, timeOf(message.timestamp));
          if (message.type === 'user' && !isSubagent) {
            notePrompt(conversation, textOf(message.content));
            noteTyped(conversation, textOf(message.content), timeOf(message.timestamp));
          }
          return message.type === 'gemini' ? readReply(conversation, message, cwd, line) : [];
        });
      },
      finish: () =>
        [...conversations].flatMap(([id, conversation]) =>
          entriesOf(conversation, { id, agentType, project: projectOfPast({ cwd }) }),
        ),
    };
  },
};

function readReply(
  conversation: Conversation,
  reply: Fields,
  cwd: string | undefined,
  line: number,
): Entry[] {
  const calls = listOf(reply.toolCalls).map(fieldsOf);
  if (!conversation.calls.has(textOf(calls[0]?.id))) noteSaid(conversation, textOf(reply.content));
  const { input, output } = fieldsOf(reply.tokens);
  return calls.flatMap((call, place) => {
    const [id, tool] = [stringOf(call.id), stringOf(call.name)];
    if (!id || !tool) return [unreadableCall(line, id ? 'name' : 'id')];
    noteCall(conversation, {
      id,
      tool,
      at: timeOf(call.timestamp),
      input: call.args ?? {},
      cwd: folderOfCall(cwd, call.args),
      ...(place === 0 && { inputTokens: integerOf(input), outputTokens: integerOf(output) }),
    });
    noteResult(conversation, id, recordedResult(tool, call.status, call.result));
    return [];
  });
}

function recordedResult(tool: string, status: Json | undefined, result: Json | undefined): ToolResult {
  const { output, error } = fieldsOf(fieldsOf(fieldsOf(listOf(result)[0]).functionResponse).response);
  if (status !== 'success' && status !== 'error') return { ok: null, output: stringOf(error) };
  return resultOf(tool, textOf(output), stringOf(error));
}

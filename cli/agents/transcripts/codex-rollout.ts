import { parsed } from '../../../domain/text/parsed.js';
import type { Json } from '../../../domain/text/redact.js';
import { type Fields, fieldsOf, integerOf, stringOf, textOf } from '../json.js';
import { completedCall, failedPatch } from '../rollout-items.js';
import { followResults, projectOfRollout } from '../rollout-results.js';
import {
  type Call,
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
import type { Format } from './format.js';

const LINE_TYPES: (Json | undefined)[] = ['session_meta', 'response_item', 'event_msg', 'turn_context'];
const CALL_TYPES: (Json | undefined)[] = ['function_call', 'custom_tool_call', 'local_shell_call'];
/** A script and a poll are no calls of their own: they start others, or wait for them. */
const NOT_CALLS: (Json | undefined)[] = ['exec', 'wait', 'write_stdin'];

export const codexRollout: Format = {
  recognises: (value) => LINE_TYPES.includes(fieldsOf(value).type) && 'payload' in fieldsOf(value),

  open({ agentType }) {
    const conversation = newConversation(1);
    const { results, read } = followResults();
    let meta: Fields | undefined;
    let lastPrompt = '';
    let latest: Call | undefined;
    const spent = { inputTokens: 0, outputTokens: 0 };

    /** Totals are reported again and again, so what they grew by goes to the latest call. */
    function noteUsage(payload: Fields): void {
      const total = fieldsOf(fieldsOf(payload.info).total_token_usage);
      const now = {
        inputTokens: integerOf(total.input_tokens),
        outputTokens: integerOf(total.output_tokens),
      };
      for (const name of ['inputTokens', 'outputTokens'] as const) {
        const grown = (now[name] ?? 0) - spent[name];
        if (!latest || grown <= 0) continue;
        latest[name] = (latest[name] ?? 0) + grown;
        spent[name] += grown;
      }
    }

    /** A rollout may hold a prompt twice, and a subagent's was written by a model. */
    function takePrompt(text: string, at: string | undefined): void {
      notePrompt(conversation, text);
      if (text !== lastPrompt && !fieldsOf(meta?.source).subagent) noteTyped(conversation, text, at);
      lastPrompt = text;
    }

    return {
      take(value, number) {
        const line = fieldsOf(value);
        const payload = fieldsOf(line.payload);
        const at = timeOf(line.timestamp);
        const id = stringOf(payload.call_id);
        noteTime(conversation, at);
        read(payload);
        const completed = completedCall(payload) ?? failedPatch(payload);
        if (completed) {
          const { result, cwd = stringOf(meta?.cwd), ...call } = completed;
          noteCall(conversation, { ...call, at, cwd });
          results.set(call.id, result);
          latest = conversation.calls.get(call.id) ?? latest;
        } else if (line.type === 'session_meta') meta ??= payload;
        else if (payload.type === 'token_count') noteUsage(payload);
        else if (payload.type === 'user_message') takePrompt(textOf(payload.message), at);
        else if (payload.role === 'assistant') noteSaid(conversation, textOf(payload.content));
        else if (payload.role === 'user' && !textOf(payload.content).startsWith('# AGENTS.md')) {
          takePrompt(textOf(payload.content), at);
        } else if (CALL_TYPES.includes(payload.type) && !NOT_CALLS.includes(payload.name)) {
          const tool = payload.type === 'local_shell_call' ? 'shell' : stringOf(payload.name);
          if (!id || !tool) return [unreadableCall(number, id ? 'name' : 'id')];
          noteCall(conversation, { id, at, tool, input: inputOf(payload), cwd: stringOf(meta?.cwd) });
          latest = conversation.calls.get(id) ?? latest;
        }
        return [];
      },
      finish() {
        const parent = fieldsOf(fieldsOf(fieldsOf(meta?.source).subagent).thread_spawn).parent_thread_id;
        const id = stringOf(parent ?? meta?.id);
        if (!meta || !id) return [{ line: 1, problem: 'should be the session_meta of this Codex rollout' }];
        for (const [call, result] of results) noteResult(conversation, call, result);
        return entriesOf(conversation, { id, agentType, project: projectOfRollout(meta) });
      },
    };
  },
};

function inputOf({ arguments: given, input, action }: Fields): Json {
  return action ?? (typeof given === 'string' ? (parsed(given) ?? given) : { input: input ?? '' });
}

// The wire formats in which the agents talk to their models.
import { randomUUID } from 'node:crypto';

export interface ToolCall {
  tool: string;
  /** Text goes to a tool that takes free text, as Codex's `exec` does. */
  input: object | string;
}

export interface Reply {
  say?: string;
  calls?: ToolCall[];
  /** The size of the conversation to report. A large one makes the agent compact it. */
  inputTokens?: number;
}

type Event = { type?: string; [field: string]: unknown };

export interface Api {
  path: RegExp;
  /** A reply as the events of a stream. */
  events(reply: Required<Reply>): Event[];
}

const OUTPUT_TOKENS = 25;
const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

const anthropicMessages: Api = {
  path: /\/messages$/,
  events({ say, calls, inputTokens }) {
    const usage = { input_tokens: inputTokens, output_tokens: OUTPUT_TOKENS };
    const words = { start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: say } };
    const uses = calls.map(({ tool, input }) => ({
      start: { type: 'tool_use', id: newId('toolu'), name: tool, input: {} },
      delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    }));
    const message = { id: newId('msg'), type: 'message', role: 'assistant', model: 'scripted', content: [] };
    return [
      { type: 'message_start', message: { ...message, usage } },
      ...(say ? [words, ...uses] : uses).flatMap(({ start, delta }, index) => [
        { type: 'content_block_start', index, content_block: start },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const openaiResponses: Api = {
  path: /\/responses$/,
  events({ say, calls, inputTokens }) {
    const id = newId('resp');
    const words = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: say }] };
    const uses = calls.map(({ tool, input }) => ({
      call_id: newId('call'),
      name: tool,
      ...(typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) }),
    }));
    const total_tokens = inputTokens + OUTPUT_TOKENS;
    const usage = { input_tokens: inputTokens, output_tokens: OUTPUT_TOKENS, total_tokens };
    return [
      { type: 'response.created', response: { id } },
      ...(say ? [words, ...uses] : uses).map((item, output_index) => ({
        type: 'response.output_item.done',
        output_index,
        item: { id: newId('item'), ...item },
      })),
      { type: 'response.completed', response: { id, usage } },
    ];
  },
};

const geminiContent: Api = {
  path: /:(?:streamG|g)enerateContent$/,
  events({ say, calls, inputTokens }) {
    const uses = calls.map(({ tool, input }) => ({ functionCall: { name: tool, args: input } }));
    const content = { role: 'model', parts: say ? [{ text: say }, ...uses] : uses };
    const usageMetadata = {
      promptTokenCount: inputTokens,
      candidatesTokenCount: OUTPUT_TOKENS,
      totalTokenCount: inputTokens + OUTPUT_TOKENS,
    };
    return [{ candidates: [{ content, finishReason: 'STOP' }], usageMetadata }];
  },
};

export const APIS = [anthropicMessages, openaiResponses, geminiContent];

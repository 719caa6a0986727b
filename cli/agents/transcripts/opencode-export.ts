import type { Json } from '../../../domain/text/redact.js';
import { projectOfPast } from '../../checkout/past.js';
import { type Fields, fieldsOf, integerOf, listOf, stringOf, textOf } from '../json.js';
import { asTyped, resultOf } from '../opencode-session.js';
import { wordsOfRefusal } from '../refusals.js';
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
  unreadableCall,
} from './conversation.js';
import type { Entry, Format } from './format.js';

/** Each value is a session, as `opencode export` prints it. A subagent's joins the task of its parent. */
export const opencodeExport: Format = {
  recognises(value) {
    const { info, messages } = fieldsOf(value);
    return textOf(fieldsOf(info).id).startsWith('ses_') && Array.isArray(messages);
  },

  open: ({ agentType }) => ({
    take(value, line) {
      if (!opencodeExport.recognises(value)) return [{ line, problem: 'is not a session of OpenCode' }];
      const { info, messages } = fieldsOf(value);
      const { id, parentID, directory } = fieldsOf(info);
      const conversation = newConversation(line);
      const problems = listOf(messages).flatMap((message) => {
        const { role, time, tokens } = fieldsOf(fieldsOf(message).info);
        const parts = listOf(fieldsOf(message).parts).map(fieldsOf);
        noteTime(conversation, timeOf(fieldsOf(time).created));
        if (role === 'assistant')
          return readReply(conversation, parts, fieldsOf(tokens), stringOf(directory));
        const typed = parts.filter(({ type, synthetic }) => type === 'text' && !synthetic);
        if (parentID) return [];
        const prompt = asTyped(typed.map(({ text }) => textOf(text)).join('\n'));
        notePrompt(conversation, prompt);
        noteTyped(conversation, prompt, timeOf(fieldsOf(time).created));
        return [];
      });
      const placed = { agentType, project: projectOfPast({ cwd: stringOf(directory) }) };
      return [...problems, ...entriesOf(conversation, { id: textOf(parentID ?? id), ...placed })];
    },
    finish: () => [],
  }),
};

function readReply(
  conversation: Conversation,
  parts: Fields[],
  tokens: Fields,
  cwd: string | undefined,
): Entry[] {
  const { read, write } = fieldsOf(tokens.cache);
  const usage = {
    inputTokens: [tokens.input, read, write].reduce((sum: number, count) => sum + (integerOf(count) ?? 0), 0),
    outputTokens: integerOf(tokens.output),
  };
  const firstCall = parts.find(({ type }) => type === 'tool');
  return parts.flatMap((part) => {
    if (part.type === 'text') noteSaid(conversation, textOf(part.text));
    if (part.type !== 'tool') return [];
    const [id, tool, state] = [stringOf(part.callID), stringOf(part.tool), fieldsOf(part.state)];
    if (!id || !tool) return [unreadableCall(conversation.line, id ? 'name' : 'id')];
    const at = timeOf(fieldsOf(state.time).start);
    const words = wordsOfRefusal(textOf(state.error));
    if (words) noteTyped(conversation, words, at);
    noteCall(conversation, { id, tool, at, cwd, input: state.input ?? {}, ...(part === firstCall && usage) });
    noteResult(conversation, id, resultOf(state));
    return [];
  });
}

const timeOf = (milliseconds: Json | undefined): string | undefined =>
  new Date(integerOf(milliseconds) ?? Number.NaN).toJSON() ?? undefined;

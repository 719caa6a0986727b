import { CLIPS } from '../../../domain/limits.js';
import { clipMiddle } from '../../../domain/text/clip.js';
import { projectOfPast } from '../../checkout/past.js';
import { type Fields, fieldsOf, integerOf, listOf, stringOf, textOf } from '../json.js';
import { refusalsOf } from '../refusals.js';
import { readResult } from '../tool-result.js';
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

interface Session extends Conversation {
  cwd?: string;
  branch?: string;
  /** One message spans several lines, each with the usage so far. Its first call bears it. */
  firstCallOfMessage: Map<string, string>;
}

/** A subagent's lines carry the session id of its parent, and so join its task. */
export const claudeTranscript: Format = {
  recognises(value) {
    const { sessionId, type, leafUuid } = fieldsOf(value);
    return typeof type === 'string' && Boolean(sessionId || leafUuid || type === 'file-history-snapshot');
  },

  open({ agentType }) {
    const sessions = new Map<string, Session>();
    return {
      take(value, line) {
        const fields = fieldsOf(value);
        const id = stringOf(fields.sessionId);
        if (!id || !fields.message) return [];
        const session: Session = sessions.get(id) ?? {
          ...newConversation(line),
          firstCallOfMessage: new Map(),
        };
        sessions.set(id, session);
        session.cwd ??= stringOf(fields.cwd);
        session.branch ??= stringOf(fields.gitBranch);
        noteTime(session, timeOf(fields.timestamp));
        if (fields.type === 'assistant') return readAssistant(session, fields, line);
        readUser(session, fields);
        return [];
      },
      finish: () =>
        [...sessions].flatMap(([id, session]) =>
          entriesOf(session, { id, agentType, project: projectOfPast(session) }),
        ),
    };
  },
};

function readAssistant(session: Session, fields: Fields, line: number): Entry[] {
  const message = fieldsOf(fields.message);
  const messageId = textOf(message.id);
  const problems: Entry[] = [];
  for (const block of listOf(message.content).map(fieldsOf)) {
    if (block.type === 'text') noteSaid(session, textOf(block.text));
    if (block.type !== 'tool_use') continue;
    const [id, tool] = [stringOf(block.id), stringOf(block.name)];
    if (!id || !tool) {
      problems.push(unreadableCall(line, id ? 'name' : 'id'));
      continue;
    }
    const at = timeOf(fields.timestamp);
    noteCall(session, { id, tool, at, input: block.input ?? {}, cwd: stringOf(fields.cwd) });
    if (!session.firstCallOfMessage.has(messageId)) session.firstCallOfMessage.set(messageId, id);
  }

  const bearer = session.calls.get(session.firstCallOfMessage.get(messageId) ?? '');
  if (!bearer) return problems;
  const count = (name: string): number => integerOf(fieldsOf(message.usage)[name]) ?? 0;
  bearer.inputTokens =
    count('input_tokens') + count('cache_creation_input_tokens') + count('cache_read_input_tokens');
  bearer.outputTokens = count('output_tokens');
  return problems;
}

function readUser(session: Session, fields: Fields): void {
  const { message, isMeta, isCompactSummary, isSidechain, timestamp } = fields;
  const { content } = fieldsOf(message);
  for (const block of listOf(content).map(fieldsOf)) {
    if (block.type !== 'tool_result') continue;
    const result =
      block.is_error === true
        ? readResult(block.content, false)
        : { ok: true, output: clipMiddle(textOf(block.content), CLIPS.outputRead) };
    noteResult(session, stringOf(block.tool_use_id), result);
  }
  const text = textOf(content);
  for (const { words } of refusalsOf(fields)) noteTyped(session, words, timeOf(timestamp));
  if (isMeta || isCompactSummary || text.startsWith('[Request interrupted')) return;
  notePrompt(session, text);
  if (!isSidechain) noteTyped(session, text, timeOf(timestamp));
}

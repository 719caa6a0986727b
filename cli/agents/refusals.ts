// A person who refuses a call may say why. No hook is told those words: they stand in the call's result.

import { parsed } from '../../domain/text/parsed.js';
import { type Fields, fieldsOf, listOf, stringOf, textOf } from './json.js';
import { tailOf } from './transcript-tail.js';

export interface Refusal {
  words: string;
  /** Absent for one that has only just happened. */
  at?: string;
}

/** How Claude Code and OpenCode tell the model. It opens the result, so no command's output can pose as one. */
const WITH_WORDS =
  /^(?:Error: )?(?:The user doesn't want to|Permission for this tool use was denied|The user rejected permission)[^\n]*?(?:the user said|following feedback):\s*(.+)/s;
/** Claude Code's own words, which it puts in the person's place or after theirs. */
const NOT_TYPED = /^The user wants to clarify.*|\n\nNote: The user's next message.*/s;

/** A refusal further back has been sent by the hooks of the calls since. */
const LATEST_RESULTS = 8;
const TAIL_BYTES = 128 * 1024;

/** What the person typed, if this is the result of a call that they refused. */
export const wordsOfRefusal = (result: string): string | undefined =>
  WITH_WORDS.exec(result)?.[1]?.replace(NOT_TYPED, '').trim() || undefined;

/** The refusals in one line of a Claude Code transcript. */
export function refusalsOf({ message, timestamp }: Fields): Refusal[] {
  return listOf(fieldsOf(message).content).flatMap((block) => {
    const { type, is_error, content } = fieldsOf(block);
    const words = type === 'tool_result' && is_error === true && wordsOfRefusal(textOf(content));
    return words ? [{ words, at: stringOf(timestamp) }] : [];
  });
}

export function latestRefusals(transcript: string): Refusal[] {
  const tail = tailOf(transcript, TAIL_BYTES);
  if (!tail.includes('the user said')) return [];
  const results = tail.split('\n').filter((line) => line.includes('"tool_result"'));
  return results.slice(-LATEST_RESULTS).flatMap((line) => refusalsOf(fieldsOf(parsed(line))));
}
